package org.schedwright.findings.internal;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;

/** The waiting of a replay's jobs, for a remedy to look through. */
final class Waiting {
  final Inquiry inquiry;
  final ScenarioResult result;
  final JobTable jobs;
  final Attempts attempts;
  final Machine machine;

  /** The jobs that ran. */
  final int[] rows;

  /** In milliseconds. */
  final double total;

  Waiting(Inquiry inquiry) {
    this.inquiry = inquiry;
    result = inquiry.today();
    jobs = result.jobs();
    attempts = result.attempts();
    machine = result.schedule().use().machine();
    rows = Rows.where(result.index().started(), row -> row < jobs.size());
    total = Math.max(1, sum(rows));
  }

  double sum(int[] some) {
    return StatUtils.sum(Rows.values(some, attempts::waited));
  }

  double mean(int[] some) {
    return sum(some) / some.length;
  }

  /** The mean of a level over the time that some jobs wait, weighted by their waits. */
  double whileWaiting(int[] some, StepFunction level) {
    return StatUtils.sum(
            Rows.values(
                Rows.where(some, row -> attempts.start()[row] > attempts.arrival()[row]),
                row ->
                    attempts.waited(row)
                        * level.mean(attempts.arrival()[row], attempts.start()[row])))
        / Math.max(1, sum(some));
  }

  /** The time limit that 99% of the jobs stay within. A job with none counts with its run time. */
  long longLimit() {
    LongColumn limits = jobs.longs(JobFields.LIMIT);
    return (long)
        StatUtils.percentile(
            Rows.values(rows, row -> Math.max(limits.get(row), attempts.ran(row))), 99);
  }

  /** The value of a numeric setting, if the site has it. */
  OptionalDouble number(String path) {
    return inquiry.scenario().settings().stream()
        .filter(slot -> slot.path().equals(path))
        .mapToDouble(slot -> ((Number) slot.setting().parse(slot.value())).doubleValue())
        .findFirst();
  }

  boolean isOn(String step) {
    return inquiry.scenario().value("policy." + step + ".enabled").equals(Optional.of("true"));
  }

  static String percent(double part) {
    return Math.round(100 * part) + "%";
  }

  static Remedy.Cure set(String what, String name, String path, Object value) {
    return new Remedy.Cure(what, Change.of(name, Map.of(path, value.toString())));
  }
}
