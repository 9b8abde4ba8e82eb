package org.schedwright.study.internal.settings;

import java.util.ArrayList;
import java.util.List;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.Step;

/** What makes a stack of steps unfit to simulate. */
public final class PolicyCheck {
  private PolicyCheck() {}

  /** A sentence for each fault, with its cure. The steps are those that are switched on. */
  public static List<String> faults(Plugins plugins, List<PluginConfig> stack) {
    List<String> faults = new ArrayList<>();
    List<Step> steps = new ArrayList<>();
    for (PluginConfig config : stack) {
      String missing =
          "No step named \"%s\" is installed. Install its plug-in, or switch it off."
              .formatted(config.id());
      plugins.find(Step.class, config.id()).ifPresentOrElse(steps::add, () -> faults.add(missing));
    }
    String late = "“%s” comes after “%s”, so jobs would start before they are ordered. Move it up.";
    String early = "“%s” needs a broker's WMS or queue above it. Add one, or move it down.";
    List<Step> starters = steps.stream().filter(PolicyCheck::startsJobs).toList();
    if (starters.isEmpty() && faults.isEmpty()) {
      faults.add("No step starts jobs. Add “Start in order” or a backfill step.");
    }
    steps.stream()
        .dropWhile(step -> !startsJobs(step))
        .filter(step -> step.stage() == Step.Stage.ORDER)
        .forEach(step -> faults.add(late.formatted(step.label(), starters.get(0).label())));
    steps.stream()
        .takeWhile(step -> step.stage() != Step.Stage.BROKER)
        .filter(step -> step.stage() == Step.Stage.ROUTE)
        .forEach(step -> faults.add(early.formatted(step.label())));
    for (Step.Stage single : List.of(Step.Stage.PLACE, Step.Stage.BACKFILL)) {
      List<Step> rivals = steps.stream().filter(step -> step.stage() == single).toList();
      if (rivals.size() > 1) {
        faults.add(
            "“"
                + rivals.get(0).label()
                + "” and “"
                + rivals.get(1).label()
                + "” would undo each other's work. Keep one.");
      }
    }
    return faults;
  }

  private static boolean startsJobs(Step step) {
    return step.stage() == Step.Stage.START || step.stage() == Step.Stage.BACKFILL;
  }
}
