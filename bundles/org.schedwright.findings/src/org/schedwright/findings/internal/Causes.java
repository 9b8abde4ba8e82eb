package org.schedwright.findings.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Trust;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Wording;

/**
 * The way from one period's mean wait to the next one's: by other work, more work, the machine and
 * the rules.
 */
final class Causes {
  /** A smaller change of the work or the wait is not spoken of. */
  private static final double NOTABLE = 0.1;

  private final double earlier;
  private final KeyFigure byRules;
  private final double work;
  private final double size;

  /** Of the later jobs on the earlier site, at the earlier load. */
  private final double atOldLoad;

  /** The same at their own load, on a machine of the later size. */
  private final double onNewMachine;

  /** The work and the size are factors on the earlier period's. */
  Causes(Control control, double earlier, KeyFigure byRules, double work, double size) {
    this.earlier = earlier;
    this.byRules = byRules;
    this.work = work;
    this.size = size;
    atOldLoad =
        Math.abs(work - 1) < 0.02
            ? byRules.before()
            : control.meanWait(
                Map.of(
                    SettingPaths.LOAD,
                    Double.toString(Math.max(0.1, Math.min(10, Math.rint(100 / work) / 100)))));
    onNewMachine =
        size == 1
            ? byRules.before()
            : control.meanWait(
                Map.of(
                    SettingPaths.CORES,
                    Long.toString(Math.round(size * control.result.schedule().capacity()))));
  }

  private static double distance(double from, double to) {
    return Math.abs(Math.log((to + Durations.MINUTE) / (from + Durations.MINUTE)));
  }

  private boolean hasSiteChanged() {
    return byRules.before() < byRules.low() || byRules.before() > byRules.high();
  }

  private boolean isMachine() {
    return distance(byRules.before(), onNewMachine) > distance(onNewMachine, byRules.after());
  }

  Trust trust() {
    return byRules.high() <= 2 * byRules.low() + Durations.MINUTE ? Trust.SIZE : Trust.DIRECTION;
  }

  private static String time(double millis) {
    return Wording.about(millis, Unit.DURATION);
  }

  private static String move(double from, double to) {
    return to >= 2 * from
        ? "to " + Wording.about(to / from, Unit.NUMBER) + " times"
        : "by about " + 5 * Math.round(20 * Math.abs(to / from - 1)) + "%";
  }

  String headline(String day) {
    double later = byRules.after();
    if (hasSiteChanged()) {
      return bySite(day);
    }
    if (distance(earlier, later) < NOTABLE) {
      return "Little changed on " + day + ": jobs wait about " + time(later) + ", as before.";
    }
    String moved =
        "Waits "
            + (later < earlier ? "fell" : "rose")
            + " from "
            + time(earlier)
            + " to "
            + time(later);
    if (distance(earlier, byRules.before()) < distance(byRules.before(), later)) {
      return moved + ", which is within what they move by with no change at all.";
    }
    boolean byAmount =
        distance(atOldLoad, byRules.before()) > distance(earlier, atOldLoad)
            && work > 1 == later > earlier;
    return moved
        + " because of "
        + (byAmount ? (work > 1 ? "more" : "less") + " work" : "other kinds of jobs or bursts")
        + ". We see no change of the site.";
  }

  private String bySite(String day) {
    double later = byRules.after();
    return "A change of the "
        + (isMachine() ? "machine" : "rules")
        + " since "
        + day
        + (later < byRules.before() ? " helped: it cut" : " hurt: it raised")
        + " the mean wait "
        + move(byRules.before(), later)
        + (later >= 2 * byRules.before() ? " what it would be." : ".");
  }

  String byWork() {
    String amount =
        Math.abs(work - 1) < 0.02
            ? "as much work"
            : Math.round(100 * Math.abs(work - 1)) + (work > 1 ? "% more work" : "% less work");
    return "Users sent "
        + amount
        + ". On the site as it was, their jobs would have waited "
        + time(byRules.before())
        + ".";
  }

  String bySite() {
    return size == 1
        ? ""
        : "At its fullest the machine ran "
            + Math.round(100 * Math.abs(size - 1))
            + (size > 1 ? "% more" : "% fewer")
            + " cores than before, which alone gives a mean wait of "
            + time(onNewMachine)
            + ".";
  }

  DataTable table() {
    Map<String, Double> steps = new LinkedHashMap<>();
    steps.put("the earlier record", earlier);
    steps.put("with the later kinds of jobs", atOldLoad);
    steps.put("and their amount", byRules.before());
    if (size != 1) {
      steps.put("and the later machine", onNewMachine);
    }
    steps.put("and the rules: the later record", byRules.after());
    return new TableOf<>(List.copyOf(steps.entrySet()))
        .text(new Field("step", "Step", Unit.TEXT, "What is changed so far."), Map.Entry::getKey)
        .number(Metrics.MEAN_WAIT.field(), Map.Entry::getValue)
        .build("From one period to the next", LogClock.UNDATED);
  }
}
