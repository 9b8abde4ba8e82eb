package org.schedwright.model.plugin;

import java.util.Map;
import org.schedwright.model.InputException;

/** The values of one plug-in's settings, all checked against their declarations. */
public final class Settings {
  private final Map<String, String> texts;

  /** Fails, with the plug-in's name, on a key that it does not declare or a value out of range. */
  public Settings(Plugin plugin, Map<String, String> texts) {
    this.texts = Map.copyOf(texts);
    check(plugin, texts);
  }

  /** Fails as the constructor does. */
  public static void check(Plugin plugin, Map<String, String> texts) {
    texts.forEach((key, text) -> declared(plugin, key).parse(text));
  }

  private static Setting<?> declared(Plugin plugin, String key) {
    for (Setting<?> setting : plugin.settings()) {
      if (setting.key().equals(key)) {
        return setting;
      }
    }
    throw new InputException("\"" + plugin.id() + "\" has no setting \"" + key + "\".");
  }

  public <T> T get(Setting<T> setting) {
    return setting.read(texts);
  }
}
