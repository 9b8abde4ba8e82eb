package org.schedwright.analysis.internal.trust;

import java.util.List;
import java.util.stream.IntStream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;

/** What a site is like and how well it is replayed, in words. */
public final class SiteFacts {
  private SiteFacts() {}

  /** By the record or, with none, by the baseline. */
  public static String describe(FilteredResults results) {
    int scenario =
        IntStream.range(0, results.size())
            .filter(one -> results.get(one).schedule().recorded())
            .findFirst()
            .orElse(results.baseline());
    ScenarioResult result = results.get(scenario);
    FilteredResults alone = FilteredResults.of(List.of(result), 0);
    Comparison figures = Comparison.of(alone);
    Machine machine = result.schedule().use().machine();
    long gpus = machine.total(NodeGroup::gpus);
    int users = result.jobs().texts(JobFields.USER).names().size();
    return Unit.count(result.jobs().size(), "job")
        + (users > 0 ? " of " + Unit.count(users, "user") : "")
        + " over "
        + Durations.format(result.period().length())
        + ", on "
        + Unit.count(machine.cores(), "core")
        + (gpus > 0 ? " and " + Unit.count(gpus, "GPU") : "")
        + (machine.nodes() > 0 ? " in " + Unit.count(machine.nodes(), "node") : "")
        + ". "
        + (result.schedule().recorded() ? "By the record" : "In “" + result.name() + "”")
        + ", the cores were "
        + figures.format(0, Metrics.UTILISATION)
        + " used. Jobs waited "
        + figures.format(0, Metrics.MEAN_WAIT)
        + " on average; half started within "
        + figures.format(0, Metrics.MEDIAN_WAIT)
        + ", and 95% within "
        + figures.format(0, Metrics.P95_WAIT)
        + ".";
  }

  /** Of the named scenario, or else of the first replay. */
  public static String trust(FilteredResults results, String scenario) {
    List<Fidelity> replays = Fidelity.whereRecorded(results);
    return replays.stream()
        .filter(replay -> replay.scenario() == results.indexOf(scenario))
        .findFirst()
        .or(() -> replays.stream().findFirst())
        .map(Fidelity::statement)
        .orElse("There are no recorded waits to hold a replay against.");
  }
}
