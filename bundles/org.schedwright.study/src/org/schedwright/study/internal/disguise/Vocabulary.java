package org.schedwright.study.internal.disguise;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;

/** The words that the product itself publishes, and which therefore give nobody away. */
final class Vocabulary {
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]+");

  /** Of durations, and of the scenarios that the product names. */
  private static final String FURTHER =
      "s min h d as recorded plain learned calibrated like true false";

  private final Set<String> names = new HashSet<>();
  private final Set<String> words = new HashSet<>();

  Vocabulary(Plugins plugins) {
    add(FURTHER);
    names.addAll(words);
    for (Plugin plugin : plugins.all(Plugin.class)) {
      names.addAll(List.of(plugin.id(), plugin.label()));
      Stream.of(plugin.id(), plugin.label(), plugin.help()).forEach(this::add);
      plugin.metrics().forEach(metric -> add(metric.id()));
      for (Setting<?> setting : plugin.settings()) {
        Stream.of(setting.key(), setting.label(), setting.help(), setting.defaultText())
            .forEach(this::add);
        setting.choices().forEach(this::add);
      }
    }
  }

  private void add(String text) {
    words.addAll(List.of(BETWEEN_WORDS.split(text.toLowerCase(Locale.ROOT))));
  }

  /**
   * True for what the product looks things up by, such as a preset's id. It stays even if a user
   * has that name.
   */
  boolean isOwnName(String text) {
    return names.contains(text);
  }

  /** A number may carry a unit, as in "12h". */
  boolean has(String word) {
    return word.matches("\\d+")
        || words.contains(word.toLowerCase(Locale.ROOT).replaceFirst("^\\d+", ""));
  }
}
