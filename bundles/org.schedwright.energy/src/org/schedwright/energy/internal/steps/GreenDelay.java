package org.schedwright.energy.internal.steps;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.LongToDoubleFunction;
import org.schedwright.energy.internal.model.PowerModel;
import org.schedwright.energy.internal.model.PowerPart;
import org.schedwright.energy.internal.series.HourlySeries;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Delays willing jobs to cheap or clean hours. */
public final class GreenDelay extends AbstractPlugin implements Step {
  private static final Setting<String> BY =
      Setting.choice("by", "Seek low", List.of("price", "carbon"))
          .help("Which of the platform's series to follow.");
  private static final Setting<Double> WILLING =
      Setting.number("willing", "Willing jobs", 30, 0, 100)
          .unit("%")
          .help("Drawn by the scenario's seed. Jobs that come together decide together.");
  private static final Setting<Long> BOUND =
      Setting.duration("bound", "Longest delay", 12 * Durations.HOUR, 0, 30 * Durations.DAY)
          .usually(0, 2 * Durations.DAY)
          .help("After it, a job waits as any other.");
  private static final Setting<Long> SIGHT =
      Setting.duration("sight", "Forecast reaches", Durations.DAY, 0, 30 * Durations.DAY)
          .usually(0, 3 * Durations.DAY)
          .help("Beyond it, the scheduler expects the mean of what it sees.");

  public GreenDelay() {
    super(
        "green-delay",
        "Delay to cheap or clean hours",
        "Keeps willing jobs back until the start at which their expected run is cheapest or cleanest.",
        BY,
        WILLING,
        BOUND,
        SIGHT);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  /** The earliest of the best, among now and the series' changes. */
  private static long release(HourlySeries series, long now, long run, long bound, long sight) {
    long seen = now + sight;
    double beyond = sight == 0 ? 0 : series.mean(new Span(now, seen));
    LongToDoubleFunction cost =
        start ->
            series.integral(start, Math.min(seen, start + run))
                + beyond * Math.max(0, start + run - seen);
    long best = now;
    for (long start = series.next(now);
        start <= now + bound && start < seen;
        start = series.next(start)) {
      best =
          cost.applyAsDouble(start)
                  < cost.applyAsDouble(best) - 1e-9 * Math.abs(cost.applyAsDouble(best))
              ? start
              : best;
    }
    return best;
  }

  @Override
  public void install(Site site, Settings settings) {
    PowerModel model = PowerModel.of(site.machine(), site.jobs().clock());
    HourlySeries series =
        (settings.get(BY).equals("price") ? model.price : model.carbon)
            .orElseThrow(
                () ->
                    new InputException(
                        "Delaying jobs needs a series. Set "
                            + PowerPart.PATH
                            + settings.get(BY)
                            + "."))
            .series();
    long stream = site.random(id()).nextLong();
    IntUnaryOperator users = site.jobs().codes(JobFields.USER);
    Map<Integer, Long> releases = new HashMap<>();
    Map<Long, Alarm> alarms = new HashMap<>();
    site.onArrival(
        job -> {
          boolean willing =
              100 * RandomStreams.uniform(stream + users.applyAsInt(job), site.now())
                  < settings.get(WILLING);
          long release =
              willing
                  ? release(
                      series,
                      site.now(),
                      site.jobs().expected(job),
                      settings.get(BOUND),
                      settings.get(SIGHT))
                  : site.now();
          if (release > site.now()) {
            releases.put(job, release);
            alarms
                .computeIfAbsent(release, time -> site.alarm(() -> alarms.remove(time)))
                .set(release);
          }
        });
    site.onStart(releases::remove);
    site.limit(
        "wait for a " + (settings.get(BY).equals("price") ? "cheaper" : "cleaner") + " hour",
        job -> releases.getOrDefault(job, Long.MIN_VALUE) <= site.now());
  }
}
