package org.schedwright.simulator;

import org.schedwright.model.plugin.AbstractPlugin;

/** Holds a named policy. */
public abstract class AbstractPreset extends AbstractPlugin implements Preset {
  private final PolicyConfig policy;

  protected AbstractPreset(String id, String label, String help, PolicyConfig policy) {
    super(id, label, help);
    this.policy = policy;
  }

  @Override
  public final PolicyConfig policy() {
    return policy;
  }
}
