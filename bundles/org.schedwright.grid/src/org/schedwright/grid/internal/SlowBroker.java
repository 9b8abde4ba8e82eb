package org.schedwright.grid.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.grid.internal.analysis.GridFigures;
import org.schedwright.grid.internal.analysis.LifeCycles;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.platform.JobState;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;
import org.schedwright.study.Scenario;
import org.schedwright.study.Wording;

/** Finds a broker that holds jobs up itself, or sends them to sites that are full. */
public final class SlowBroker extends AbstractPlugin implements Remedy {
  private static final List<Cure> FRESHER =
      List.of(
          new Cure(
              "Let the broker count its own dispatches",
              Change.of("counting dispatches", Map.of("policy.information.countsOwn", "true"))),
          new Cure(
              "Refresh the sites' information every minute",
              Change.of("fresher information", Map.of("policy.information.refresh", "1 min"))));

  public SlowBroker() {
    super(
        "broker",
        "A slow broker",
        "Adds workers, refreshes the sites' information sooner, or chooses sites otherwise.");
  }

  @Override
  public boolean isForGrids() {
    return true;
  }

  private static Cure times(Scenario site, String path, int factor, String what) {
    int more = factor * Integer.parseInt(site.value(path).orElse("1"));
    return new Cure(
        "Give the WMS " + more + " " + what,
        Change.of(more + " " + what, Map.of(path, Integer.toString(more))));
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    Scenario site = inquiry.scenario();
    if (GridHistory.of(inquiry.today().schedule()).isEmpty()
        || !Brokers.asGrid(site).steps().isEmpty()) {
      return List.of();
    }
    GridFigures figures = GridFigures.of(FilteredResults.of(List.of(inquiry.today()), 0), 0);
    double all = LifeCycles.STAGES.subList(0, 4).stream().mapToDouble(figures::meanTimeIn).sum();
    Function<JobState, String> spent =
        state ->
            "Jobs spend "
                + Wording.about(figures.meanTimeIn(state) / all, Unit.FRACTION)
                + " of their wait in the state "
                + state.label();
    List<Symptom> symptoms = new ArrayList<>();
    if (Brokers.has(site, "wms")) {
      symptoms.add(
          new Symptom(
              "broker",
              spent.apply(JobState.SUBMITTED) + ", until the WMS takes them in.",
              figures.meanTimeIn(JobState.SUBMITTED) / all,
              Stream.of(2, 4)
                  .map(factor -> times(site, "policy.wms.submitters", factor, "submission workers"))
                  .toList()));
      symptoms.add(
          new Symptom(
              "broker",
              spent.apply(JobState.WAITING) + ", until they are matched.",
              figures.meanTimeIn(JobState.WAITING) / all,
              Stream.of(2, 4)
                  .map(factor -> times(site, "policy.wms.matchers", factor, "matchmaking workers"))
                  .toList()));
    }
    double atSites = figures.meanTimeIn(JobState.SCHEDULED) / all;
    if (Brokers.has(site, "information")) {
      symptoms.add(
          new Symptom(
              "information",
              spent.apply(JobState.SCHEDULED) + ", at sites that looked free at the last refresh.",
              atSites,
              FRESHER));
    }
    symptoms.add(
        new Symptom(
            "matching",
            spent.apply(JobState.SCHEDULED) + ", in the queue of the site that was chosen.",
            atSites,
            Stream.of("least-loaded", "earliest-start")
                .map(
                    name ->
                        new Cure(
                            "Choose sites by " + name, Brokers.choosingAs(inquiry.plugins(), name)))
                .toList()));
    return symptoms.stream().filter(symptom -> symptom.weight() > 0.1).toList();
  }
}
