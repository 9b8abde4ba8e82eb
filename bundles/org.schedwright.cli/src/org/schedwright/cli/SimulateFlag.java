package org.schedwright.cli;

import java.util.Map;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.study.Study;

/** A flag that a plug-in adds to {@code simulate}, as {@code --ID}. */
public interface SimulateFlag extends Plugin {
  /**
   * Changes the study before it has scenarios, and returns settings for them by path. Those of
   * {@code --set} come first.
   */
  Map<String, String> apply(Study study, Terminal terminal);
}
