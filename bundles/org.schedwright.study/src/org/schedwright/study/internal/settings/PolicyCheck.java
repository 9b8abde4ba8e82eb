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
    stack.forEach(
        config ->
            plugins
                .find(Step.class, config.id())
                .ifPresentOrElse(
                    steps::add,
                    () ->
                        faults.add(
                            "No step named \""
                                + config.id()
                                + "\" is installed. Install its plug-in, or switch it off.")));
    List<Step> starters = steps.stream().filter(PolicyCheck::startsJobs).toList();
    if (starters.isEmpty() && faults.isEmpty()) {
      faults.add("No step starts jobs. Add “Start in order” or a backfill step.");
    }
    steps.stream()
        .dropWhile(step -> !startsJobs(step))
        .filter(step -> step.stage() == Step.Stage.ORDER)
        .forEach(
            late ->
                faults.add(
                    "“"
                        + late.label()
                        + "” comes after “"
                        + starters.get(0).label()
                        + "”, so jobs would start before they are ordered. Move it up."));
    steps.stream()
        .takeWhile(step -> step.stage() != Step.Stage.BROKER)
        .filter(step -> step.stage() == Step.Stage.ROUTE)
        .forEach(
            early ->
                faults.add(
                    "“"
                        + early.label()
                        + "” needs a broker's WMS or queue above it. Add one, or move it down."));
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
