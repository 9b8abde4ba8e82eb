package org.schedwright.model.internal.files;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.study.PlatformPart;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;

/**
 * Version 2 kept what was learned of a site as URL-encoded lists. Each entry becomes a part named
 * "premise".
 */
final class FromVersion2 {
  private FromVersion2() {}

  static void migrate(Study study) {
    Map<PluginConfig, String> rules = new LinkedHashMap<>();
    study.getPlatforms().stream()
        .flatMap(platform -> platform.getParts().stream())
        .filter(part -> part.getPlugin().equals("rule"))
        .forEach(
            rule ->
                take(rule, "madeOf")
                    .forEach(premise -> rules.putIfAbsent(premise, rule.getName())));
    List<List<PluginConfig>> ofHolds =
        study.getWorkloads().stream()
            .flatMap(workload -> workload.getTransforms().stream())
            .filter(use -> use.getPlugin().equals("learned"))
            .map(use -> take(use, "premises"))
            .toList();
    // Holds applied on any platform, so each gets them all.
    for (PluginConfig premise : ofHolds.isEmpty() ? rules.keySet() : ofHolds.get(0)) {
      study
          .getPlatforms()
          .forEach(
              platform ->
                  platform.getParts().add(part(rules.getOrDefault(premise, "machine"), premise)));
    }
  }

  private static PlatformPart part(String name, PluginConfig premise) {
    PlatformPart part = StudyFactory.eINSTANCE.createPlatformPart();
    part.setPlugin("premise");
    part.setName(name);
    Entries.put(part.getSettings(), "is", premise.line());
    return part;
  }

  /** Removes a setting of the form {@code id?key=value&key=value id?key=value}. */
  private static List<PluginConfig> take(PluginUse use, String key) {
    String text = Entries.toMap(use.getSettings()).getOrDefault(key, "");
    Entries.remove(use.getSettings(), key);
    try {
      return Stream.of(text.split("\\s+"))
          .filter(word -> !word.isEmpty())
          .map(FromVersion2::decode)
          .toList();
    } catch (IllegalArgumentException | IllegalStateException | IndexOutOfBoundsException e) {
      throw new InputException("What this study has learned of its site is damaged.", e);
    }
  }

  private static PluginConfig decode(String word) {
    String[] parts = word.split("[?&]");
    UnaryOperator<String> plain = text -> URLDecoder.decode(text, StandardCharsets.UTF_8);
    return new PluginConfig(
        parts[0],
        Stream.of(parts)
            .skip(1)
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> plain.apply(pair[0]), pair -> plain.apply(pair[1]))));
  }
}
