package org.schedwright.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.study.Entry;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;

/** Settings as the model stores them. */
public final class Entries {
  private Entries() {}

  public static Map<String, String> toMap(List<Entry> entries) {
    Map<String, String> map = new LinkedHashMap<>();
    entries.forEach(entry -> map.put(entry.getKey(), entry.getValue()));
    return map;
  }

  public static void put(List<Entry> entries, String key, String value) {
    for (Entry entry : entries) {
      if (entry.getKey().equals(key)) {
        entry.setValue(value);
        return;
      }
    }
    Entry entry = StudyFactory.eINSTANCE.createEntry();
    entry.setKey(key);
    entry.setValue(value);
    entries.add(entry);
  }

  public static void remove(List<Entry> entries, String key) {
    entries.removeAll(entries.stream().filter(entry -> entry.getKey().equals(key)).toList());
  }

  public static PluginConfig config(PluginUse use) {
    return new PluginConfig(use.getPlugin(), toMap(use.getSettings()));
  }

  public static PluginUse use(PluginConfig config) {
    PluginUse use = StudyFactory.eINSTANCE.createPluginUse();
    use.setPlugin(config.id());
    config.settings().forEach((key, value) -> put(use.getSettings(), key, value));
    return use;
  }

  /**
   * Lets the overrides, pins and sweeps of a part's settings follow it to a new name. The prefixes
   * end in no dot.
   */
  public static void movePaths(Study study, String from, String to) {
    UnaryOperator<String> move =
        path -> path.startsWith(from + ".") ? to + path.substring(from.length()) : path;
    study
        .eAllContents()
        .forEachRemaining(
            part -> {
              if (part instanceof Entry entry && !(entry.eContainer() instanceof PluginUse)) {
                entry.setKey(move.apply(entry.getKey()));
              }
            });
    List<String> pinned = study.getPinned().stream().map(move).distinct().toList();
    study.getPinned().clear();
    study.getPinned().addAll(pinned);
  }
}
