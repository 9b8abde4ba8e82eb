package org.schedwright.learning.internal.search;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.model.Durations;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;

/**
 * What we would have said of the log's last weeks, from the weeks before them. Its figures are mean
 * waits.
 *
 * @param said by the calibrated site
 * @param plain by the site as it is given
 * @param before that of as many weeks before
 * @param weeklyError of what was said
 */
public record LastQuarter(
    Span weeks, double recorded, double said, double plain, double before, double weeklyError) {
  /** The machine is not empty when those weeks begin. */
  private static final long LEAD_IN = 2 * Durations.WEEK;

  static LastQuarter of(
      Plugins plugins,
      History whole,
      History earlier,
      RuleSearch search,
      Span weeks,
      Progress progress) {
    JobTable jobs = whole.within(new Span(weeks.from() - LEAD_IN, weeks.to())).jobs;
    LongColumn submits = jobs.longs(JobFields.SUBMIT);
    Function<Schedule, Fit> judged =
        replay ->
            new Fit(
                replay,
                Rows.where(
                    replay.attempts().startedRows(),
                    row -> row < jobs.size() && weeks.contains(submits.get(row))));
    List<Supplier<Schedule>> replays =
        List.of(
            () ->
                Outlook.of(plugins, earlier, search, progress)
                    .replay(plugins, earlier.jobs, jobs, progress),
            () -> Outlook.plain(search.model).replay(plugins, earlier.jobs, jobs, progress));
    Fit[] fits = new Fit[replays.size()];
    Parallel.run(fits.length, Parallel.cores(), i -> fits[i] = judged.apply(replays.get(i).get()));
    return new LastQuarter(
        weeks,
        meanWait(whole, weeks),
        fits[0].meanWait(),
        fits[1].meanWait(),
        meanWait(whole, new Span(weeks.from() - weeks.length(), weeks.from())),
        fits[0].weeklyError());
  }

  private static double meanWait(History history, Span time) {
    return Arrays.stream(history.byArrival)
        .filter(job -> time.contains(history.arrival[job]))
        .mapToDouble(history::waited)
        .average()
        .orElse(0);
  }
}
