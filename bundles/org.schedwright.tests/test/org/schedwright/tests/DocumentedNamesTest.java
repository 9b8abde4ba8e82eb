package org.schedwright.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Member;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What the manual and {@code list} show keeps working, unless the changelog says how to do without
 * it.
 */
class DocumentedNamesTest {
  private static final Path KNOWN = Fixtures.ROOT.resolve("releng/documented-names.txt");
  private static final Pattern MEMBER =
      Pattern.compile("\\b([A-Z]\\w+)\\.([a-z]\\w+|[A-Z_]{3,})\\b");

  private static String simple(String type) {
    return type.substring(type.lastIndexOf('.') + 1);
  }

  /**
   * The exported types, those of their members that the manual names, and every id and path of
   * {@code list}.
   */
  private static Set<String> today() throws IOException, ClassNotFoundException {
    Set<String> names = new TreeSet<>();
    String manual = Files.readString(Fixtures.ROOT.resolve("docs/plug-ins.md"));
    Set<String> named =
        MEMBER.matcher(manual).results().map(MatchResult::group).collect(Collectors.toSet());
    for (String type : ArchitectureTest.exportedTypes()) {
      names.add(type);
      if (named.stream().anyMatch(member -> member.startsWith(simple(type) + "."))) {
        Class<?> known = Class.forName(type);
        Stream.<Member>concat(Stream.of(known.getMethods()), Stream.of(known.getFields()))
            .map(member -> simple(type) + "." + member.getName())
            .filter(named::contains)
            .forEach(names::add);
      }
    }
    Cli.run("list", "--json")
        .json()
        .forEach(
            (pointer, value) -> {
              if (pointer.matches("/\\w+/\\d+(/id|/settings/\\d+/path|/path)")) {
                names.add(pointer.split("/")[1] + " " + value);
              }
            });
    return names;
  }

  @Test
  void aNameGoesOnlyWithAnEntryInTheChangelog() throws IOException, ClassNotFoundException {
    Set<String> today = today();
    String changelog = Files.readString(Fixtures.ROOT.resolve("CHANGELOG.md"));
    List<String> known = Files.readAllLines(KNOWN);
    Predicate<String> isExplained =
        name ->
            changelog.contains(
                "`"
                    + (name.startsWith("org.")
                        ? simple(name)
                        : name.substring(name.indexOf(' ') + 1))
                    + "`");
    assertThat(known)
        .filteredOn(name -> !today.contains(name))
        .as("Gone, with no word in CHANGELOG.md")
        .allMatch(isExplained);
    assertThat(today)
        .filteredOn(name -> !known.contains(name))
        .as("New names, to add to " + KNOWN)
        .isEmpty();
  }

  @Test
  void theReferenceListsEveryExportedTypeAndNoOther() throws IOException {
    List<String> rows =
        Files.readAllLines(Fixtures.ROOT.resolve("docs/api.md")).stream()
            .filter(line -> line.startsWith("| `"))
            .map(line -> line.split("`")[1])
            .toList();
    assertThat(rows)
        .containsExactlyInAnyOrderElementsOf(
            ArchitectureTest.exportedTypes().stream()
                .map(type -> type.replace("org.schedwright.", ""))
                .toList());
  }
}
