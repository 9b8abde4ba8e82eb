package org.schedwright.study.internal.workload;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.study.Transform;

/** Keeps the jobs submitted between two times. */
public final class TimeWindow extends AbstractPlugin implements Transform {
  private static final String FORM =
      " A date such as 2024-03-31, or a time after the first submission such as 30 d. Empty is"
          + " open.";
  private static final Setting<String> FROM =
      Setting.text("from", "From", "")
          .naming(Naming.NONE)
          .help("The earliest submission to keep." + FORM);
  private static final Setting<String> TO =
      Setting.text("to", "Until", "")
          .naming(Naming.NONE)
          .help("Jobs submitted from then on are dropped." + FORM);

  private static final Setting<Boolean> CARRY =
      Setting.flag("carry", "Carry jobs in", true)
          .help(
              "Jobs that were running or waiting when the window opened are there too, by the"
                  + " record. The metrics leave them out.");

  public TimeWindow() {
    super("window", "Time window", "Keeps the jobs submitted between two times.", FROM, TO, CARRY);
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }

  @Override
  public boolean keepsRecord() {
    return true;
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    var window =
        new Span(
            jobs.instant(settings.get(FROM), Span.ALWAYS.from()),
            jobs.instant(settings.get(TO), Span.ALWAYS.to()));
    if (window.length() == 0) {
      throw new InputException("The time window ends before it begins.");
    }
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    if (window.equals(Span.ALWAYS)) {
      return jobs;
    }
    IntPredicate carried = settings.get(CARRY) ? presentAt(window.from(), jobs) : row -> false;
    JobTable marked =
        IntStream.range(0, jobs.size()).noneMatch(carried)
            ? jobs
            : jobs.with(
                LongColumn.of(
                    JobFields.CARRIED,
                    jobs.size(),
                    row -> carried.test(row) ? window.from() : LongColumn.MISSING));
    return Columns.keep(marked, row -> window.contains(submit.get(row)) || carried.test(row));
  }

  private static IntPredicate presentAt(long time, JobTable jobs) {
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    LongColumn start = jobs.longs(JobFields.START);
    LongColumn run = jobs.longs(JobFields.RUN);
    LongColumn end = jobs.longs(JobFields.END);
    return row ->
        submit.number(row) < time
            && (start.number(row) + run.number(row) > time
                || start.isMissing(row) && end.number(row) > time);
  }
}
