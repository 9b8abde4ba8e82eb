package org.schedwright.findings.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Step;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;
import org.schedwright.study.Wording;

/**
 * A backfill scheduler that looks too seldom, or not far enough, and the tiny jobs that can clog
 * it.
 */
public final class ShortBackfill extends AbstractPlugin implements Remedy {
  private static final String KIND = "backfill";
  private static final double WEIGHT = 0.15;

  public ShortBackfill() {
    super(
        KIND,
        "Short backfill",
        "Lets the backfill scheduler look more often, further ahead and deeper into the queue.");
  }

  /** Begins the paths of the site's backfill step, if it has one with limits. */
  static Optional<String> prefix(Waiting waiting) {
    return Stream.of("slurm-backfill", KIND)
        .filter(waiting::isOn)
        .findFirst()
        .map(step -> "policy." + step + ".");
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    var waiting = new Waiting(inquiry);
    if (waiting.result.origin().steps().stream()
        .noneMatch(
            step -> inquiry.plugins().get(Step.class, step.id()).stage() == Step.Stage.BACKFILL)) {
      String step = waiting.isOn("slurm-settings") ? "slurm-backfill" : KIND;
      return List.of(
          new Symptom(
              KIND,
              "No job may pass one that is waiting for room, so free cores stand idle.",
              0.5,
              List.of(
                  new Cure(
                      "Turn backfilling on",
                      Change.adding("backfilling", PluginConfig.of(step))))));
    }
    return prefix(waiting).stream()
        .flatMap(
            prefix ->
                Stream.of(
                    interval(waiting, prefix),
                    depth(waiting, prefix, "tested", "jobs"),
                    depth(waiting, prefix, "perUser", "jobs of each user"),
                    window(waiting, prefix)
                        .map(
                            cure ->
                                new Symptom(
                                    KIND, seenOfWindow(waiting, prefix), WEIGHT, List.of(cure))),
                    flood(waiting, prefix)))
        .flatMap(Optional::stream)
        .toList();
  }

  private static Optional<Symptom> interval(Waiting waiting, String prefix) {
    double interval = waiting.number(prefix + "interval").orElse(0);
    return Optional.of(
            new Symptom(
                KIND,
                "The backfill scheduler runs only every "
                    + Durations.format(interval)
                    + ", and jobs wait "
                    + Wording.about(waiting.mean(waiting.rows), Unit.DURATION)
                    + " on average.",
                Math.min(1, interval / waiting.mean(waiting.rows)),
                List.of(
                    Waiting.set(
                        "Run the backfill scheduler every 30 s",
                        "backfill every 30 s",
                        prefix + "interval",
                        "30 s"))))
        .filter(symptom -> interval > 2 * Durations.MINUTE);
  }

  private static Optional<Symptom> depth(Waiting waiting, String prefix, String key, String noun) {
    long most = (long) waiting.number(prefix + key).orElse(0);
    double queue = waiting.whileWaiting(waiting.rows, waiting.result.index().timelines().waiting());
    List<Cure> cures =
        LongStream.of(5 * most, Math.max(10 * most, 500))
            .mapToObj(
                more ->
                    Waiting.set(
                        "Let backfill test "
                            + Unit.count(more)
                            + " "
                            + noun
                            + ", in place of "
                            + Unit.count(most),
                        "backfill of " + more + " " + noun,
                        prefix + key,
                        Math.min(more, 1_000_000)))
            .toList();
    boolean shallow = most > 0 && queue > most * (key.equals("tested") ? 1 : 10);
    return Optional.of(
            new Symptom(
                KIND,
                "The backfill scheduler tests only "
                    + Unit.count(most)
                    + " "
                    + noun
                    + ", and a waiting job typically has "
                    + Unit.count(Math.round(queue))
                    + " in the queue with it.",
                WEIGHT,
                cures))
        .filter(symptom -> shallow);
  }

  /** Empty if the window covers the usual time limits. */
  static Optional<Cure> window(Waiting waiting, String prefix) {
    double window = waiting.number(prefix + "window").orElse(0);
    long wanted = TimeBins.roundLength(waiting.longLimit());
    return Optional.of(
            Waiting.set(
                "Widen the backfill window from "
                    + Durations.format(window)
                    + " to "
                    + Durations.format(wanted),
                "a window of " + Durations.format(wanted),
                prefix + "window",
                Durations.exact(wanted)))
        .filter(cure -> window > 0 && window < waiting.longLimit());
  }

  private static String seenOfWindow(Waiting waiting, String prefix) {
    return "The backfill scheduler looks "
        + Durations.format(waiting.number(prefix + "window").orElse(0))
        + " ahead, but jobs may run for "
        + Durations.format(waiting.longLimit())
        + ", so some get no reservation.";
  }

  private static Optional<Symptom> flood(Waiting waiting, String prefix) {
    Function<JobTable, IntPredicate> isLonger =
        jobs -> {
          LongColumn runs = jobs.longs(JobFields.RUN);
          return job -> runs.get(job) >= 2 * Durations.MINUTE;
        };
    double tiny =
        1
            - (double) Rows.where(waiting.rows, isLonger.apply(waiting.jobs)).length
                / waiting.rows.length;
    if (tiny < 0.5) {
      return Optional.empty();
    }
    String seen =
        "Jobs that end within two minutes are "
            + Waiting.percent(tiny)
            + " of all, and each takes a turn of the scheduler. Ask their users to bundle them.";
    Stream<Cure> fewer =
        waiting.number(prefix + "perUser").stream()
            .filter(most -> most == 0 || most > 20)
            .mapToObj(
                most ->
                    Waiting.set(
                        "Let backfill test only 20 jobs of each user",
                        "backfill of 20 jobs of each user",
                        prefix + "perUser",
                        20));
    return Optional.of(
        new Symptom("tiny-jobs", seen, tiny / 4, fewer.toList())
            .hurting("the longer jobs", isLonger));
  }
}
