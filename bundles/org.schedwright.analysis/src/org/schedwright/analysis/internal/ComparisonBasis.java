package org.schedwright.analysis.internal;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.table.Unit;

/** Says which jobs a comparison rests on, and which a scenario has lost. */
record ComparisonBasis(Scene scene, Comparison comparison) {
  List<String> notes() {
    return Stream.of(
            all().filter(comparison::dropsMore).mapToObj(this::loss),
            Stream.of(basis()),
            all().filter(scene::lacksJobs).mapToObj(this::pair))
        .flatMap(notes -> notes)
        .toList();
  }

  private IntStream all() {
    return IntStream.range(0, scene.size());
  }

  private String name(int scenario) {
    return Comparison.nameOf(scene.get(scenario));
  }

  private String jobs(int scenario) {
    return Unit.count(scene.rows(scenario, Scene.Scope.COMPARED).length, "job");
  }

  private String loss(int scenario) {
    return "In "
        + name(scenario)
        + ", "
        + Unit.count((long) comparison.value(scenario, Metrics.DROPPED), "job")
        + " with "
        + comparison.format(scenario, Metrics.DROPPED_WORK)
        + " core-hours are rejected or stopped early, so it counts as better in nothing.";
  }

  private String basis() {
    String focus = scene.describeFocus().isEmpty() ? "" : " (" + scene.describeFocus() + ")";
    if (!scene.paired(scene.baseline())) {
      return "No job ran" + (scene.size() == 1 ? "." : " in the baseline.");
    }
    String apart =
        all()
            .filter(scenario -> !scene.paired(scenario))
            .mapToObj(this::name)
            .collect(Collectors.joining(", "));
    String leftOut =
        all()
            .filter(scenario -> scene.leftOut(scenario) > 0)
            .mapToObj(scenario -> Unit.count(scene.leftOut(scenario)) + " in " + name(scenario))
            .collect(Collectors.joining(", "));
    return (scene.size() == 1
            ? "Measured on " + jobs(0)
            : "Compared on the " + jobs(scene.baseline()) + " that the baseline ran")
        + focus
        + "."
        + (leftOut.isEmpty() ? "" : " That leaves out " + leftOut + ".")
        + (apart.isEmpty()
            ? ""
            : " With no job in common with it, these are measured on their own: " + apart + ".");
  }

  private String pair(int scenario) {
    return "In "
        + name(scenario)
        + ", only "
        + jobs(scenario)
        + " of them ran. Its differences are from the baseline on those, whose mean wait is "
        + Metrics.MEAN_WAIT
            .field()
            .unit()
            .format(
                comparison.figures(scenario).base().getOrDefault(Metrics.MEAN_WAIT, Double.NaN),
                scene.clock())
        + ".";
  }
}
