package org.schedwright.analysis.internal.trust;

import java.util.List;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.Unit;

/** What a site is like and how well it is replayed, in words. */
public final class SiteFacts {
  private SiteFacts() {}

  /** The machine and the time in view, of one scenario's results. */
  public static String describe(FilteredResults site, Span span) {
    ScenarioResult result = site.get(0);
    Machine machine = result.schedule().use().machine();
    String unit = result.origin().countedIn();
    long gpus = machine.total(NodeGroup::gpus);
    return (result.schedule().recorded() ? "The record" : "“" + result.name() + "”")
        + " from "
        + days(span, site.clock())
        + ", on "
        + Unit.count(machine.cores(), unit)
        + (unit.equals("core")
            ? ""
            : " (the log gives no cores, so “core” below means " + unit + ")")
        + (gpus > 0 ? " and " + Unit.count(gpus, "GPU") : "")
        + (machine.nodes() > 0 ? " in " + Unit.count(machine.nodes(), "node") : "")
        + (site.filter().isEmpty() ? "." : ", for the jobs with " + site.filter() + ".");
  }

  /** Such as "2025-03-03 to 2025-04-11", with times only for a short span. */
  public static String days(Span span, LogClock clock) {
    return span.length() < 2 * Durations.DAY
        ? clock.formatMinute(span.from()) + " to " + clock.formatMinute(span.to())
        : clock.formatDay(span.from()) + " to " + clock.formatDay(span.to() - 1);
  }

  /** Of the named scenario, or else of the first replay. */
  public static String trust(FilteredResults results, String scenario) {
    List<Fidelity> replays = Fidelity.whereRecorded(results);
    return replays.stream()
        .filter(replay -> replay.scenario() == results.indexOf(scenario))
        .findFirst()
        .or(() -> replays.stream().findFirst())
        .map(Fidelity::statement)
        .orElse(
            results.all().stream().anyMatch(result -> result.schedule().recorded())
                ? "Every simulated scenario differs from the log in its machine or its jobs, so none can be checked against the recorded waits."
                : "The log has no recorded waits to check a replay against.");
  }
}
