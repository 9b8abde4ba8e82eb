package org.schedwright.simulator;

import java.util.random.RandomGenerator;
import org.schedwright.model.plugin.Plugins;

/** What every plug-in may use during a run. Plug-ins do not implement it. */
public interface RunContext {
  long now();

  JobFacts jobs();

  /** A stream that depends on the scenario's seed and the purpose alone. */
  RandomGenerator random(String purpose);

  Results results();

  /** For finding other plug-ins by id. */
  Plugins plugins();
}
