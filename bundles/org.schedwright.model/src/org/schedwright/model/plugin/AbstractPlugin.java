package org.schedwright.model.plugin;

import java.util.List;

/** Holds a plug-in's names and settings. */
public abstract class AbstractPlugin implements Plugin {
  private final String id;
  private final String label;
  private final String help;
  private final List<Setting<?>> settings;

  protected AbstractPlugin(String id, String label, String help, Setting<?>... settings) {
    this.id = id;
    this.label = label;
    this.help = help;
    this.settings = List.of(settings);
  }

  @Override
  public final String id() {
    return id;
  }

  @Override
  public final String label() {
    return label;
  }

  @Override
  public final String help() {
    return help;
  }

  @Override
  public final List<Setting<?>> settings() {
    return settings;
  }
}
