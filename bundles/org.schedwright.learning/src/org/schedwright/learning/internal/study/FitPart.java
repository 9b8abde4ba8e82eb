package org.schedwright.learning.internal.study;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjDoubleConsumer;
import org.schedwright.analysis.Metrics;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.search.LastQuarter;
import org.schedwright.learning.internal.search.Lesson;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.PartKind;
import org.schedwright.study.Wording;

/** How near the learned site came to its record: what a what-if is measured from. */
public final class FitPart extends AbstractPlugin implements PartKind {
  static final String ID = "learned-fit";
  static final Setting<Long> JOBS =
      Setting.large("jobs", "Jobs", 0, 0, JobTable.MAX_JOBS)
          .help("In the log that was learned from.");
  static final Setting<Long> BY_RULES =
      Setting.duration("byRules", "Mean wait by the rules", 0, 0, Durations.MAX)
          .help("As learned.");
  static final Setting<Long> WITH_HOLDS =
      Setting.duration("withHolds", "Mean wait with fitted delays", 0, 0, Durations.MAX)
          .help("As learned.");
  static final Setting<Double> UNSEEN =
      Setting.number("unseenError", "Error on unseen weeks", 0, 0, 1e12)
          .usually(0, 1)
          .help(
              "The weekly error on the log's last weeks, by what was learned before them. In a log too short for that, the error of the rules.");
  static final Setting<Double> SLOWDOWN =
      Setting.number("slowdown", "Slowdown", 1, 1, 100)
          .help(
              "The factor on run times that would explain the waits in place of the fitted delays.");
  static final Setting<Long> SLOWED = wait("slowed", "Mean wait with that");
  static final Setting<Long> UNCHAINED =
      wait("unchained", "Mean wait by the rules, without inferred dependencies");
  static final Setting<String> TEST_FROM =
      Setting.text("testFrom", "Test from", "")
          .naming(Naming.NONE)
          .help("When the last weeks begin.");
  static final Setting<Long> TEST_LENGTH =
      Setting.duration("testLength", "Length of the test", 0, 0, Durations.MAX)
          .help("0 if there was none.");
  static final Setting<Long> RECORDED = wait("testRecorded", "Recorded");
  static final Setting<Long> SAID = wait("testSaid", "What we would have said");
  static final Setting<Long> PLAIN = wait("testPlain", "With nothing learned");
  static final Setting<Long> BEFORE = wait("testBefore", "As in the weeks before");

  private static Setting<Long> wait(String key, String label) {
    return Setting.duration(key, label, 0, 0, Durations.MAX).help("A mean wait, as learned.");
  }

  public FitPart() {
    super(
        ID,
        "Learned fit",
        "Records how near the learned site came to its log.",
        JOBS,
        BY_RULES,
        WITH_HOLDS,
        UNSEEN,
        SLOWDOWN,
        SLOWED,
        UNCHAINED,
        TEST_FROM,
        TEST_LENGTH,
        RECORDED,
        SAID,
        PLAIN,
        BEFORE);
  }

  @Override
  public Paths paths() {
    return Paths.NONE;
  }

  @Override
  public boolean onlyDescribes() {
    return true;
  }

  static PartConfig of(Lesson lesson, History history) {
    double unseen =
        lesson.backtest().map(LastQuarter::weeklyError).orElse(lesson.learned().weeklyError());
    Map<String, String> settings =
        new HashMap<>(
            Map.of(
                JOBS.key(),
                Integer.toString(history.jobs.size()),
                UNSEEN.key(),
                UNSEEN.spell(Math.min(1e12, Math.round(1e4 * unseen) / 1e4))));
    ObjDoubleConsumer<Setting<Long>> put =
        (setting, millis) -> settings.put(setting.key(), setting.spell(millis));
    put.accept(BY_RULES, lesson.learned().meanWait());
    put.accept(WITH_HOLDS, lesson.calibrated().meanWait());
    lesson.unchained().ifPresent(fit -> put.accept(UNCHAINED, fit.meanWait()));
    lesson
        .slowdown()
        .ifPresent(
            rival -> {
              settings.put(SLOWDOWN.key(), SLOWDOWN.spell(rival.factor()));
              put.accept(SLOWED, rival.meanWait());
            });
    lesson
        .backtest()
        .ifPresent(
            test -> {
              settings.put(TEST_FROM.key(), history.day(test.weeks().from()));
              Map.of(
                      TEST_LENGTH,
                      (double) test.weeks().length(),
                      RECORDED,
                      test.recorded(),
                      SAID,
                      test.said(),
                      PLAIN,
                      test.plain(),
                      BEFORE,
                      test.before())
                  .forEach(
                      (setting, millis) ->
                          put.accept(setting, Durations.floorToSecond(millis.longValue())));
            });
    return new PartConfig("as learned", new PluginConfig(ID, settings));
  }

  /** Empty if the log was too short for a test on its last weeks. */
  static Optional<DataTable> test(PartConfig fit) {
    return fit.read(TEST_LENGTH) == 0
        ? Optional.empty()
        : Optional.of(
            new TableOf<>(List.of(RECORDED, SAID, PLAIN, BEFORE))
                .text(
                    new Field("source", "", Unit.TEXT, "Where the figure comes from."),
                    Setting::label)
                .number(Metrics.MEAN_WAIT.field(), fit::read)
                .build("Mean wait in the " + weeks(fit), LogClock.UNDATED));
  }

  private static String weeks(PartConfig fit) {
    return Unit.count(fit.read(TEST_LENGTH) / Durations.WEEK, "week")
        + " from "
        + fit.read(TEST_FROM);
  }

  static String describeTest(PartConfig fit) {
    return fit.read(TEST_LENGTH) == 0
        ? "The model was not tested on later weeks."
        : "As a test, we learned the site without the log's last "
            + Unit.count(fit.read(TEST_LENGTH) / Durations.WEEK, "week")
            + ". For those it predicted a mean wait of "
            + Wording.about(fit.read(SAID), Unit.DURATION)
            + ", and the real one was "
            + Wording.about(fit.read(RECORDED), Unit.DURATION)
            + ".";
  }

  /**
   * The logarithm of the factor by which the test missed, up to 1. Without a test, the weekly
   * error.
   */
  static double miss(PartConfig fit) {
    return Math.min(
        1,
        fit.read(TEST_LENGTH) == 0
            ? fit.read(UNSEEN)
            : Math.abs(Math.log((fit.read(SAID) + 1.0) / (fit.read(RECORDED) + 1.0))));
  }

  public static Optional<PartConfig> in(Schedule schedule) {
    return schedule.use().machine().parts(ID).stream().findFirst();
  }
}
