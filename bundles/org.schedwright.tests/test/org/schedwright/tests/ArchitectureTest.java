package org.schedwright.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the bundles to the layers in docs/architecture.md. */
class ArchitectureTest {
  private static final String PREFIX = "org.schedwright.";
  private static final Set<String> UNSHIPPED =
      Set.of("tests", "ui.tests", "ui.driver", "benchmark");

  /** Each may use those before it. */
  private static final List<String> CORE =
      List.of(
          "model",
          "formula",
          "traces",
          "simulator",
          "analysis",
          "charts",
          "study",
          "export",
          "cli",
          "ui");

  /** All that is promised. */
  private static final String API =
      "model(\\.(plugin|table|platform|result|study))?|formula|traces|simulator|analysis|charts|study|export|cli|ui";

  private static final Pattern WINDOW =
      Pattern.compile(
          "import org\\.(eclipse\\.(swt|jface|e4)|schedwright\\.(\\w+\\.internal\\.)?ui)\\..*");

  static Stream<String> bundles() {
    return Stream.of(Fixtures.ROOT.resolve("bundles").toFile().list())
        .filter(name -> name.startsWith(PREFIX))
        .map(name -> name.substring(PREFIX.length()))
        .filter(name -> !UNSHIPPED.contains(name) && Files.exists(folder(name).resolve("src")));
  }

  private static Path folder(String bundle) {
    return Fixtures.ROOT.resolve("bundles").resolve(PREFIX + bundle);
  }

  private static List<String> header(String bundle, String name) throws IOException {
    try (InputStream in = Files.newInputStream(folder(bundle).resolve("META-INF/MANIFEST.MF"))) {
      return Stream.ofNullable(new Manifest(in).getMainAttributes().getValue(name))
          .flatMap(value -> Stream.of(value.split(",(?=([^\"]*\"[^\"]*\")*[^\"]*$)")))
          .toList();
    }
  }

  private static List<Path> sources(String bundle) throws IOException {
    try (Stream<Path> files = Files.walk(folder(bundle).resolve("src"))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void dependenciesRunOneWayAndOnlyTheWindowSeesSwt(String bundle) throws IOException {
    List<String> needs =
        Stream.concat(
                header(bundle, "Require-Bundle").stream(),
                header(bundle, "Import-Package").stream())
            .toList();
    List<String> allowed = CORE.contains(bundle) ? CORE.subList(0, CORE.indexOf(bundle)) : CORE;
    assertThat(
            needs.stream()
                .filter(name -> name.startsWith(PREFIX))
                .map(name -> name.substring(PREFIX.length()).split(";")[0]))
        .allMatch(allowed::contains);
    // The command line runs without the window's libraries, so it must never load a class that uses
    // them.
    for (Path source : bundle.equals("ui") ? List.<Path>of() : sources(bundle)) {
      assertThat(
              source.getParent().endsWith("ui")
                  || Files.readAllLines(source).stream().noneMatch(WINDOW.asMatchPredicate()))
          .as(source.toString())
          .isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void onlyWhatPluginsNeedIsExportedAndPluginsUseNothingElse(String bundle) throws IOException {
    assertThat(header(bundle, "Export-Package"))
        .allMatch(
            name ->
                name.contains(".internal") && name.contains(";x-friends:=")
                    || name.substring(PREFIX.length()).matches(API));
    boolean plugin = !CORE.contains(bundle);
    for (Path source : plugin ? sources(bundle) : List.<Path>of()) {
      assertThat(Files.readAllLines(source))
          .as(source.toString())
          .noneMatch(
              line ->
                  line.matches("import .*schedwright.*\\.internal\\..*")
                      && !line.contains(PREFIX + bundle + "."));
    }
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void everyPackageIsUnderNullAnalysis(String bundle) throws IOException {
    assertThat(sources(bundle))
        .allSatisfy(
            source ->
                assertThat(source.resolveSibling("package-info.java"))
                    .content(StandardCharsets.UTF_8)
                    .contains("@NonNullByDefault"));
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void theCoreNamesNoFeaturesClass(String bundle) throws IOException {
    for (Path source : CORE.contains(bundle) ? sources(bundle) : List.<Path>of()) {
      assertThat(Files.readAllLines(source))
          .as(source.toString())
          .filteredOn(line -> line.contains(PREFIX))
          .noneMatch(
              line ->
                  bundles()
                      .filter(other -> !CORE.contains(other))
                      .anyMatch(other -> line.contains(PREFIX + other + ".")));
    }
  }

  /** A stranger could not call a method whose signature has a type that is not exported to them. */
  @ParameterizedTest
  @MethodSource("bundles")
  void theApiExposesNoInternalType(String bundle) throws IOException, ClassNotFoundException {
    for (Path source : sources(bundle)) {
      String name =
          folder(bundle)
              .resolve("src")
              .relativize(source)
              .toString()
              .replace(File.separatorChar, '.')
              .replace(".java", "");
      if (!name.contains(".internal.") && !name.endsWith("-info") && !bundle.equals("ui")) {
        Class<?> type = Class.forName(name);
        assertThat(
                Stream.concat(Stream.of(type.getMethods()), Stream.of(type.getConstructors()))
                    .filter(member -> Modifier.isPublic(type.getModifiers()))
                    .map(Executable::toGenericString))
            .noneMatch(signature -> signature.contains(".internal."));
      }
    }
  }

  /** The exported types, by their full names. */
  static List<String> exportedTypes() throws IOException {
    List<String> names = new ArrayList<>();
    for (String bundle : CORE) {
      for (Path source : sources(bundle)) {
        String name =
            folder(bundle)
                .resolve("src")
                .relativize(source)
                .toString()
                .replace(File.separatorChar, '.');
        if (!name.contains(".internal.")
            && Files.readAllLines(source).stream().anyMatch(line -> line.startsWith("public "))) {
          names.add(name.replace(".java", ""));
        }
      }
    }
    return names;
  }

  @Test
  void noTwoClassesShareAName() throws IOException {
    List<String> names = new ArrayList<>();
    for (String bundle : bundles().toList()) {
      sources(bundle).forEach(source -> names.add(source.getFileName().toString()));
    }
    assertThat(names).filteredOn(name -> !name.startsWith("package-info")).doesNotHaveDuplicates();
  }
}
