package org.schedwright.policies.internal.limits;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.schedwright.formula.Formula;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.simulator.JobVariables;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Lets the user's own formulas say which jobs may start, and which may pass others. */
public final class FormulaGate extends AbstractPlugin implements Step {
  private static final List<Field> VARIABLES =
      Stream.concat(JobVariables.ALL.stream(), JobVariables.OF_SITE.stream()).toList();
  private static final Setting<Formula> START =
      Formula.setting("start", "May start if", "1", VARIABLES)
          .help("Such as limit <= 4h or hour >= 18. A job that may not start blocks nobody.");
  private static final Setting<Formula> BACKFILL =
      Formula.setting("backfill", "May backfill if", "1", VARIABLES)
          .help(
              "Such as cores <= 8. Any other job starts, and gets a reservation, only when it is first in its partition.");
  private static final Setting<Long> PERIOD =
      Setting.duration(
              "period", "Look again every", 5 * Durations.MINUTE, Durations.SECOND, Durations.DAY)
          .usually(Durations.MINUTE, Durations.HOUR)
          .help("For formulas that change with time alone, as those with wait or hour do.");

  public FormulaGate() {
    super(
        "allow",
        "Allow by formula",
        "Holds back the jobs for which your formulas are false.",
        START,
        BACKFILL,
        PERIOD);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    var variables = new JobVariables(site);
    Map<String, IntToDoubleFunction> used = new HashMap<>();
    Formula.Values values =
        Formula.Values.of(id -> used.computeIfAbsent(id, variables::number), variables::text);
    IntToDoubleFunction starts = settings.get(START).bind(values, variables::name);
    IntToDoubleFunction passes = settings.get(BACKFILL).bind(values, variables::name);
    var turn = new Turn(site);
    site.limit("the formula for who may start", job -> Formula.isTrue(starts.applyAsDouble(job)));
    site.limit(
        "the formula for who may backfill",
        job -> Formula.isTrue(passes.applyAsDouble(job)) || turn.isOf(job));
    if (Stream.of(START, BACKFILL)
        .anyMatch(formula -> settings.get(formula).names("wait", "slack", "hour", "weekday"))) {
      site.every(settings.get(PERIOD), () -> {});
    }
  }

  /** A job is in turn if every job before it in its partition is held by some other limit. */
  private static final class Turn {
    private final Site site;
    private boolean looking;

    Turn(Site site) {
      this.site = site;
    }

    boolean isOf(int job) {
      // The site asks all limits about the jobs ahead, and so this one too.
      if (looking) {
        return true;
      }
      looking = true;
      int ahead = site.queue().first();
      while (ahead != job
          && ahead != Jobs.NONE
          && !(site.partition(ahead) == site.partition(job) && site.isAllowed(ahead))) {
        ahead = site.queue().after(ahead);
      }
      looking = false;
      return ahead == job;
    }
  }
}
