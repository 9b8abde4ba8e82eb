package org.schedwright.forecast.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import org.schedwright.export.Texts;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;

/** One HTML page for a site to publish. It loads nothing, and its only script is the search. */
final class QueuePage {

  private QueuePage() {}

  /**
   * Unless it is named, it has only the jobs' ids, by which their users find them, and nothing that
   * a user or an administrator wrote.
   */
  static String of(Forecast forecast, boolean named) {
    List<List<String>> rows =
        forecast.entries().stream().map(entry -> row(forecast, entry, named)).toList();
    return Texts.html(
        QueuePage.class,
        "queue.html",
        Map.of(
            "summary",
            forecast.summary(),
            "zone",
            forecast.past().jobs.clock().zone().toString(),
            "trust",
            forecast.trust(),
            "named",
            named,
            "rows",
            rows));
  }

  private static List<String> row(Forecast forecast, Forecast.Entry entry, boolean named) {
    JobTable jobs = forecast.past().jobs;
    DoubleFunction<String> date =
        wait -> jobs.clock().formatMinute(forecast.moment.now + (long) wait);
    List<String> cells = new ArrayList<>(List.of(jobs.id(entry.job())));
    if (named) {
      cells.add(jobs.texts(JobFields.USER).get(entry.job()));
    }
    cells.add(entry.isDated() ? date.apply(entry.band().median()) : "no date");
    cells.add(
        entry.isDated()
            ? date.apply(entry.band().earliest()) + " and " + date.apply(entry.band().latest())
            : "");
    cells.add(named ? entry.reason() : entry.publicReason());
    return cells;
  }
}
