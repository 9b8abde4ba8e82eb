package org.schedwright.cli.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.schedwright.study.internal.sweep.Variation;
import picocli.CommandLine.Option;

/** How a comparison is repeated, in place of what its study says. */
final class RepeatOptions {
  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "Repeat the comparison, for 95%% intervals and verdicts.")
  private Optional<String> count = Optional.empty();

  @Option(
      names = "--vary",
      paramLabel = "HOW",
      description =
          "What differs between repeats: shake (the submit times, by default), weeks or seeds.")
  private Optional<String> by = Optional.empty();

  @Option(
      names = "--shake",
      paramLabel = "TIME",
      description = "The most that a submit time is shaken. By default 1min.")
  private Optional<String> shake = Optional.empty();

  Variation of(Map<String, String> stored) {
    Map<String, String> texts = new HashMap<>(stored);
    count.ifPresent(text -> texts.put(Variation.COUNT.key(), text));
    by.ifPresent(text -> texts.put(Variation.BY.key(), text));
    shake.ifPresent(text -> texts.put(Variation.SHAKE.key(), text));
    return Variation.of(texts);
  }
}
