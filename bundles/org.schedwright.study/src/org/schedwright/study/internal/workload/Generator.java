package org.schedwright.study.internal.workload;

import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.internal.Log;

/** Makes up a log. The same settings give the same jobs. */
public interface Generator extends Plugin {
  Setting<Integer> SEED =
      Setting.integer("seed", "Seed", 1, 0, Integer.MAX_VALUE)
          .usually(1, 100)
          .help("The same seed gives the same jobs.");

  Log generate(Settings settings, Progress progress);
}
