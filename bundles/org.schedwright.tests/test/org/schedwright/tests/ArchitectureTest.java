package org.schedwright.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the bundles to the table in docs/architecture.md. */
class ArchitectureTest {
  private static final String PREFIX = "org.schedwright.";
  private static final Set<String> UNSHIPPED =
      Set.of("tests", "ui.tests", "ui.driver", "benchmark");
  private static final Set<String> CORE =
      Set.of(
          "formula",
          "traces",
          "simulator",
          "analysis",
          "study",
          "charts",
          "export",
          "ui",
          "ui.charts");
  private static final Map<String, Set<String>> MAY_USE =
      Map.of(
          "policies",
          Set.of("simulator", "formula"),
          "prediction",
          Set.of("simulator"),
          "sla",
          Set.of("simulator"),
          "grid",
          Set.of("simulator", "formula"),
          "study",
          Set.of("traces", "formula", "simulator", "analysis"),
          "charts",
          Set.of("analysis"),
          "export",
          Set.of("analysis", "charts"),
          "cli",
          CORE);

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
          .flatMap(value -> Stream.of(value.split(",")))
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
    Set<String> allowed =
        bundle.startsWith("traces.")
            ? Set.of("traces")
            : MAY_USE.getOrDefault(bundle, bundle.startsWith("ui") ? CORE : Set.of());
    assertThat(
            needs.stream()
                .filter(name -> name.startsWith(PREFIX))
                .map(name -> name.substring(PREFIX.length())))
        .allMatch(name -> name.equals("model") || allowed.contains(name));
    assertThat(
            needs.stream()
                .anyMatch(
                    name ->
                        name.matches("org\\.eclipse\\.(swt|jface|e4).*|org\\.schedwright\\.ui.*")))
        .isEqualTo(bundle.startsWith("ui"));
  }

  @ParameterizedTest
  @MethodSource("bundles")
  void onlyWhatPluginsNeedIsExportedAndPluginsUseNothingElse(String bundle) throws IOException {
    assertThat(header(bundle, "Export-Package"))
        .allMatch(
            name ->
                name.contains(".internal") && name.endsWith("x-internal:=true")
                    || name.matches(
                        "org\\.schedwright\\.(model(\\.plugin|\\.table|\\.platform|\\.contract)?|formula|traces|simulator)"));
    boolean plugin =
        bundle.startsWith("traces.")
            || Set.of("policies", "prediction", "sla", "grid").contains(bundle);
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
}
