package org.schedwright.model.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.model.internal.study.Entry;
import org.schedwright.model.internal.study.PluginUse;
import org.schedwright.model.internal.study.StudyFactory;
import org.schedwright.model.plugin.PluginConfig;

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
}
