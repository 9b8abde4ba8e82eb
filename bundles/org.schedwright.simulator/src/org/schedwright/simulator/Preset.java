package org.schedwright.simulator;

import org.schedwright.model.plugin.Plugin;

/** A named policy. */
public interface Preset extends Plugin {
  PolicyConfig policy();
}
