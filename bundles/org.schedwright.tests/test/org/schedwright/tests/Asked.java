package org.schedwright.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The answer to one question on the command line, from its JSON. */
public record Asked(Map<String, String> json) {
  /** Each of the further arguments that holds "=" is a setting. */
  public static Asked of(String question, Path file, Object... more) throws IOException {
    Stream<Object> options =
        Stream.of(more)
            .flatMap(
                one ->
                    one instanceof String text && text.contains("=")
                        ? Stream.of("--set", one)
                        : Stream.of(one));
    return new Asked(
        Cli.run(Stream.concat(Stream.of("ask", question, file, "--json"), options).toArray())
            .json());
  }

  public static Asked onTheSharedSite(String question, Object... more) throws IOException {
    Path site = Fixtures.shared("traces/site");
    return of(
        question,
        site.resolve("jobs.sacct.gz"),
        Stream.concat(Stream.of("--slurm", site), Stream.of(more)).toArray());
  }

  /** By its pointer within the answer, such as "headline" or "actions/0/what". */
  public String text(String pointer) {
    return json.getOrDefault("/answers/0/" + pointer, "");
  }

  public String headline() {
    return text("headline");
  }

  public String statement() {
    return text("statement");
  }

  /** The elements of an array, each by the pointer that follows its index. */
  public List<String> list(String array, String within) {
    return IntStream.iterate(0, i -> i + 1)
        .mapToObj(i -> "/answers/0/" + array + "/" + i + within)
        .takeWhile(json::containsKey)
        .map(json::get)
        .toList();
  }

  /** One of "before", "after", "low" and "high". */
  public double figure(String name, String key) {
    List<String> names = list("figures", "/name");
    assertThat(names).contains(name);
    return Double.parseDouble(text("figures/" + names.indexOf(name) + "/" + key));
  }

  /** The first action's change, as arguments for another question. */
  public List<String> set() {
    String prefix = "/answers/0/actions/0/set/";
    return json.keySet().stream()
        .filter(key -> key.startsWith(prefix))
        .sorted()
        .map(key -> key.substring(prefix.length()) + "=" + json.get(key))
        .toList();
  }
}
