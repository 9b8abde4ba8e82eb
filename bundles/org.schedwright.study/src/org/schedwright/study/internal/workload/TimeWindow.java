package org.schedwright.study.internal.workload;

import org.schedwright.analysis.internal.Span;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;

/** Keeps the jobs submitted between two times. */
public final class TimeWindow extends AbstractPlugin implements Transform {
  private static final String FORM =
      " A date such as 2024-03-31, or a time after the first submission such as 30 d. Empty is"
          + " open.";
  private static final Setting<String> FROM =
      Setting.text("from", "From", "").help("The earliest submission to keep." + FORM);
  private static final Setting<String> TO =
      Setting.text("to", "Until", "").help("Jobs submitted from then on are dropped." + FORM);

  public TimeWindow() {
    super("window", "Time window", "Keeps the jobs submitted between two times.", FROM, TO);
  }

  @Override
  public boolean keepsRecord() {
    return true;
  }

  @Override
  public JobTable apply(Input input) {
    JobTable jobs = input.jobs();
    var window =
        new Span(
            instant(input.settings().get(FROM), jobs, Span.ALWAYS.from()),
            instant(input.settings().get(TO), jobs, Span.ALWAYS.to()));
    if (window.length() == 0) {
      throw new InputException("The time window ends before it begins.");
    }
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    return window.equals(Span.ALWAYS)
        ? jobs
        : Columns.keep(jobs, row -> window.contains(submit.get(row)));
  }

  private static long instant(String text, JobTable jobs, long open) {
    if (text.isEmpty()) {
      return open;
    }
    return text.matches("(?i)day.*|.*[-/:].*")
        ? jobs.clock().parse(text)
        : jobs.firstSubmit() + Durations.parse(text);
  }
}
