package org.schedwright.cli;

import org.schedwright.model.plugin.Plugin;

/** A command of the command line. Its id is its name, and its help the description. */
public interface Command extends Plugin {
  /** A new one for each use. */
  Subcommand create();
}
