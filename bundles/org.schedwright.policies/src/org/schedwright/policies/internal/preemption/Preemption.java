package org.schedwright.policies.internal.preemption;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import org.schedwright.formula.Formula;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Qos;
import org.schedwright.model.platform.Victims;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.policies.internal.priority.Accounts;
import org.schedwright.policies.internal.priority.Multifactor;
import org.schedwright.policies.internal.priority.PerJob;
import org.schedwright.policies.internal.priority.Precedence;
import org.schedwright.simulator.JobVariables;
import org.schedwright.simulator.ServiceRanks;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Lets jobs of a higher rank take the place of running ones. */
public final class Preemption extends AbstractPlugin implements Step {
  private static final Setting<String> BY =
      Setting.choice("by", "Who may preempt", List.of("formula", "partition", "qos", "class"))
          .help(
              "A job with a higher value of the formula; one in a partition of a higher tier; one whose QOS lists the victim's; or one whose class of service has a higher priority.");
  private static final Setting<Formula> RANK =
      Formula.setting("rank", "Rank", "limit <= 15 min", JobVariables.FIXED)
          .help(
              "By formula, a job may preempt those with a lower value. True is 1 and false is 0.");
  private static final Setting<String> ACTION =
      Setting.choice("action", "Victims are", List.of("requeued", "cancelled", "suspended"))
          .help(
              "A requeued job starts afresh. A suspended one keeps its memory and goes on where it"
                  + " was.");
  private static final Setting<Long> EXEMPT =
      Setting.duration("exempt", "Safe for", 0, 0, Durations.MAX)
          .usually(0, 4 * Durations.HOUR)
          .help("A job is not preempted until it has run this long.");

  private static final Setting<Long> AFTER =
      Setting.duration("after", "Only after waiting", 0, 0, Durations.MAX)
          .usually(0, 4 * Durations.HOUR)
          .help("A job does not preempt until it has waited this long.");

  public Preemption() {
    super(
        "preempt",
        "Preempt",
        "Starts a job at once in place of running jobs of a lower rank, the lowest and youngest"
            + " first.",
        BY,
        RANK,
        ACTION,
        EXEMPT,
        AFTER);
  }

  @Override
  public Stage stage() {
    return Stage.PREEMPT;
  }

  @Override
  public void install(Site site, Settings settings) {
    var accounts = new Accounts(site);
    var variables = new JobVariables(site);
    var rank =
        new PerJob(
            site,
            switch (settings.get(BY)) {
              case "partition" -> Multifactor.tiers(site)::applyAsInt;
              case "class" -> ServiceRanks.at(site)::applyAsInt;
              case "qos" -> job -> accounts.qos(job).priority();
              default ->
                  settings
                      .get(RANK)
                      .bind(Formula.Values.of(variables::number, variables::text), variables::name);
            });
    Optional<Preemptor.Right> right =
        Optional.of(settings.get(BY))
            .filter("qos"::equals)
            // Two that list each other would otherwise take turns for ever.
            .map(
                by ->
                    (job, victim) ->
                        lists(accounts.qos(job), accounts.qos(victim))
                            && !lists(accounts.qos(victim), accounts.qos(job)));
    if (right.isPresent()) {
      Precedence.byQos(
          site, accounts::qos, (upper, lower) -> lists(upper, lower) && !lists(lower, upper));
    }
    Victims usual = Victims.valueOf(settings.get(ACTION).toUpperCase(Locale.ROOT));
    IntFunction<Victims> own =
        switch (settings.get(BY)) {
          case "partition" ->
              job ->
                  site.partition(job) < 0
                      ? usual
                      : site.machine().partitions().get(site.partition(job)).victims();
          case "qos" -> job -> accounts.qos(job).victims();
          default -> job -> usual;
        };
    IntFunction<Victims> action = job -> own.apply(job) == Victims.USUAL ? usual : own.apply(job);
    IntToLongFunction grace =
        job ->
            settings.get(BY).equals("partition") && site.partition(job) >= 0
                ? site.machine().partitions().get(site.partition(job)).grace()
                : accounts.qos(job).grace();
    site.onPass(
        new Preemptor(
            site,
            right,
            rank::of,
            new Notices(site, action, grace),
            settings.get(EXEMPT),
            settings.get(AFTER)));
  }

  private static boolean lists(Qos qos, Qos other) {
    return qos.preempts().contains(other.name());
  }
}
