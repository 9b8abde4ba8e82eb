package org.schedwright.study;

import java.time.Instant;
import org.schedwright.model.LogClock;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Log;

/** Makes up a log. The same settings give the same jobs. */
public interface Generator extends Plugin {
  Setting<Integer> SEED =
      Setting.integer("seed", "Seed", 1, 0, Integer.MAX_VALUE)
          .usually(1, 100)
          .help("The same seed gives the same jobs.");

  /** Dated from a Monday, 0:00 UTC. */
  LogClock CLOCK =
      new LogClock(
          LogClock.UNDATED.zone(), Instant.parse("2024-01-01T00:00:00Z").toEpochMilli(), true);

  Log generate(Settings settings, Progress progress);
}
