package org.schedwright.learning.internal.replay;

import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Lets jobs start only on the ticks of a scheduler's cycle. */
public final class Cycle extends AbstractPlugin implements Step {
  private static final Setting<Long> PERIOD =
      Setting.duration("period", "Period", Durations.MINUTE, Durations.SECOND, Durations.DAY)
          .usually(Durations.SECOND, 10 * Durations.MINUTE)
          .help("How often the scheduler looks at the queue.");
  private static final Setting<Long> PHASE =
      Setting.duration("phase", "Phase", 0, 0, Durations.DAY)
          .usually(0, 10 * Durations.MINUTE)
          .help("How long after each multiple of the period it does.");

  public Cycle() {
    super("cycle", "Scheduler's cycle", "Lets jobs start only at fixed intervals.", PERIOD, PHASE);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    long period = Durations.floorToSecond(settings.get(PERIOD));
    long phase = Durations.floorToSecond(settings.get(PHASE));
    site.quota("the scheduler's cycle", job -> Math.floorMod(site.now() - phase, period) == 0);
    Alarm tick = site.alarm(() -> {});
    site.onPass(
        () -> {
          if (site.queue().size() > 0 && Math.floorMod(site.now() - phase, period) != 0) {
            tick.set(site.now() + Math.floorMod(phase - site.now(), period));
          }
        });
  }
}
