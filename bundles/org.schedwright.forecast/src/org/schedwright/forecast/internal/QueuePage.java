package org.schedwright.forecast.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import org.jfree.chart.imagemap.ImageMapUtils;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;

/** One HTML page for a site to publish. It loads nothing, and its only script is the search. */
final class QueuePage {
  private static final String SCRIPT =
      "document.querySelector('input').oninput=e=>{for(const r of document.querySelectorAll('tbody tr'))r.hidden=![...r.cells].slice(0,-3).map(c=>c.textContent).join(' ').toLowerCase().includes(e.target.value.trim().toLowerCase())}";
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
      <title>When will my job start?</title>
      <style>
      body { font: 15px/1.5 system-ui, sans-serif; color: #222; max-width: 1180px; margin: 2em auto; padding: 0 1em }
      input { font: inherit; padding: .3em .6em; width: 18em }
      table { border-collapse: collapse; margin-top: 1em }
      th, td { padding: .25em .7em; border-bottom: 1px solid #eee; text-align: left; vertical-align: top }
      td:not(:last-child) { white-space: nowrap }
      </style>
      <h1>When will my job start?</h1>
      <p>%s</p>
      <p>%s</p>
      <input type="search" placeholder="%s" aria-label="%<s" autofocus>
      <table><thead><tr><th>%s<th>Should start<th>80%% likely between<th>Why not sooner</thead>
      <tbody>
      %s</tbody></table>
      <script>%s</script>
      </html>
      """;

  private QueuePage() {}

  /**
   * Unless it is named, it has only the jobs' ids, by which their users find them, and nothing that
   * a user or an administrator wrote.
   */
  static String of(Forecast forecast, boolean named) {
    String rows =
        forecast.entries().stream()
            .map(entry -> row(forecast, entry, named))
            .collect(Collectors.joining());
    return PAGE.formatted(
        ImageMapUtils.htmlEscape(
            forecast.summary() + " Times are in " + forecast.past().jobs.clock().zone() + "."),
        ImageMapUtils.htmlEscape(forecast.trust()),
        named ? "Job or user" : "Job",
        named ? "Job<th>User" : "Job",
        rows,
        SCRIPT);
  }

  private static String row(Forecast forecast, Forecast.Entry entry, boolean named) {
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
    return cells.stream()
        .map(ImageMapUtils::htmlEscape)
        .collect(Collectors.joining("<td>", "<tr><td>", "\n"));
  }
}
