package org.schedwright.sla.internal.steps;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;
import org.schedwright.sla.internal.contract.Contracts;
import org.schedwright.sla.internal.contract.Objective;
import org.schedwright.sla.internal.contract.ServiceClass;

/** Orders the queue by what each job was promised. */
public final class ClassOrder extends AbstractPlugin implements Step {
  private static final Setting<String> BY =
      Setting.choice("by", "Class order", List.of("priority", "slack"))
          .help(
              "Who is first: the class with the highest priority, or the job with the least time left before it breaks an objective.");
  private static final Setting<Long> AGEING =
      Setting.duration("ageing", "Ageing", 0, 0, Durations.MAX)
          .usually(0, 4 * Durations.DAY)
          .help(
              "A job gains one priority for each such wait. By slack, a job with no objective is due after it. 0 for no ageing.");

  /** Bounded slowdown counts a shorter run as this long. */
  private static final long SHORTEST_RUN = 10 * Durations.SECOND;

  public ClassOrder() {
    super(
        "class-order",
        "Order by class",
        "Puts the better classes, or the most urgent jobs, first. Equal jobs keep their order.",
        BY,
        AGEING);
  }

  @Override
  public Stage stage() {
    return Stage.ORDER;
  }

  @Override
  public void install(Site site, Settings settings) {
    Contracts contracts = new Contracts(site);
    if (contracts.classes().isEmpty()) {
      return;
    }
    Jobs jobs = site.jobs();
    long ageing = settings.get(AGEING);
    IntToDoubleFunction key;
    if (settings.get(BY).equals("slack")) {
      key = latestStart(site, ageing == 0 ? Double.POSITIVE_INFINITY : ageing);
      site.describe(
          new Field("slack", "Slack", Unit.DURATION, "How much longer it can wait."),
          job -> key.applyAsDouble(job) - site.now());
    } else {
      key =
          job ->
              (ageing == 0 ? 0 : (double) (jobs.arrival(job) - site.now()) / ageing)
                  - contracts.priority(job);
      site.describe(
          new Field(
              "classPriority",
              "Class priority",
              Unit.NUMBER,
              "That of its class, plus its ageing."),
          job -> -key.applyAsDouble(job));
    }
    // Waiting changes no two jobs' order, so only an arrival or another step can disturb it.
    JobQueue queue = site.queue();
    long[] sorted = {-1};
    site.onArrival(job -> sorted[0] = -1);
    site.onPass(
        () -> {
          if (queue.size() > 1 && queue.orderings() != sorted[0]) {
            queue.sortBy(key);
            sorted[0] = queue.orderings();
          }
        });
  }

  private static IntToDoubleFunction latestStart(Site site, double otherwise) {
    Contracts contracts = new Contracts(site);
    Jobs jobs = site.jobs();
    IntToDoubleFunction deadlines = jobs.numbers(JobFields.DEADLINE);
    return job -> {
      double wait = Double.POSITIVE_INFINITY;
      int index = contracts.classOf(job);
      for (Objective objective :
          index == ServiceClass.NONE
              ? List.<Objective>of()
              : contracts.classes().get(index).objectives()) {
        wait =
            Math.min(
                wait,
                allowedWait(
                    objective,
                    jobs.expected(job),
                    deadlines.applyAsDouble(job) - jobs.arrival(job)));
      }
      return jobs.arrival(job) + (wait == Double.POSITIVE_INFINITY ? otherwise : wait);
    };
  }

  private static double allowedWait(Objective objective, long run, double untilDeadline) {
    return switch (objective.kind()) {
      case WAIT, GUARANTEE, PERCENTILE -> objective.bound();
      case DEADLINE -> (Double.isNaN(untilDeadline) ? objective.bound() : untilDeadline) - run;
      case SLOWDOWN -> objective.bound() * Math.max(run, SHORTEST_RUN) - run;
      case SHARE -> Double.POSITIVE_INFINITY;
    };
  }
}
