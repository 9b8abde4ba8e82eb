package org.schedwright.forecast.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jfree.chart.imagemap.ImageMapUtils;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;

/** One HTML page for a site to publish. It loads nothing, and its only script is the search. */
final class QueuePage {
  private static final String SCRIPT =
      "document.querySelector('input').oninput=e=>{for(const r of document.querySelectorAll('tbody tr'))r.hidden=!(r.cells[0].textContent+' '+r.cells[1].textContent).toLowerCase().includes(e.target.value.trim().toLowerCase())}";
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
      <input type="search" placeholder="Job or user" aria-label="Job or user" autofocus>
      <table><thead><tr><th>Job<th>User<th>Should start<th>80%% likely between<th>Why not sooner</thead>
      <tbody>
      %s</tbody></table>
      <script>%s</script>
      </html>
      """;

  private QueuePage() {}

  /**
   * Disguised, it keeps the jobs' ids, by which their users find them, and nothing that the
   * scheduler or a user wrote.
   */
  static String of(Forecast forecast, boolean disguised) {
    JobTable jobs = forecast.past().jobs;
    Map<String, String> aliases = new HashMap<>();
    DoubleFunction<String> date = wait -> forecast.date(wait).replaceFirst(":\\d\\d$", "");
    String rows =
        forecast.entries().stream()
            .map(
                entry -> {
                  String user = jobs.texts(JobFields.USER).get(entry.job());
                  return Stream.of(
                          jobs.id(entry.job()),
                          disguised
                              ? aliases.computeIfAbsent(
                                  user, unseen -> "user-" + (aliases.size() + 1))
                              : user,
                          entry.isDated() ? date.apply(entry.band().median()) : "no date",
                          entry.isDated()
                              ? date.apply(entry.band().earliest())
                                  + " and "
                                  + date.apply(entry.band().latest())
                              : "",
                          disguised
                              ? entry
                                  .reason()
                                  .replaceAll("“.*”", "a stop")
                                  .replaceFirst("(?s)( \\(.*|(?<=never run|another job):.*)", ".")
                              : entry.reason())
                      .map(ImageMapUtils::htmlEscape)
                      .collect(Collectors.joining("<td>", "<tr><td>", "\n"));
                })
            .collect(Collectors.joining());
    return PAGE.formatted(
        ImageMapUtils.htmlEscape(forecast.summary() + " Times are in " + jobs.clock().zone() + "."),
        ImageMapUtils.htmlEscape(forecast.trust()),
        rows,
        SCRIPT);
  }
}
