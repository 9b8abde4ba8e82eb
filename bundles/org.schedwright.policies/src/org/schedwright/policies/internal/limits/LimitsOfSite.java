package org.schedwright.policies.internal.limits;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Enforces the limits that the platform gives its accounts, users and qualities of service. */
public final class LimitsOfSite extends AbstractPlugin implements Step {
  private static final Setting<Long> PERIOD =
      Setting.duration(
              "period",
              "Running minutes fall every",
              5 * Durations.MINUTE,
              Durations.SECOND,
              Durations.WEEK)
          .usually(Durations.MINUTE, Durations.HOUR)
          .help("How often the time that running jobs have used is taken off such a limit.");

  public LimitsOfSite() {
    super(
        "site-limits",
        "The platform's limits",
        "Enforces the limits of the platform's accounts, users and QOS. Of each kind, the partition's QOS comes first, then the job's, then its user and accounts.",
        PERIOD);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    Machine machine = site.machine();
    Map<String, List<Cap>> kinds = new LinkedHashMap<>();
    machine
        .associations()
        .forEach(
            entry ->
                entry
                    .caps()
                    .keySet()
                    .forEach(
                        cap ->
                            kinds
                                .computeIfAbsent(Ledger.OF_ACCOUNT, unseen -> new ArrayList<>())
                                .add(cap)));
    machine
        .qos()
        .forEach(
            qos ->
                qos.caps()
                    .keySet()
                    .forEach(
                        cap ->
                            kinds
                                .computeIfAbsent(Ledger.reason(cap), unseen -> new ArrayList<>())
                                .add(cap)));
    if (kinds.isEmpty()) {
      return;
    }
    long period = Durations.floorToSecond(settings.get(PERIOD));
    var ledger = new Ledger(site, period);
    site.onAdmission(ledger::objection);
    kinds.keySet().stream()
        .filter(reason -> !reason.endsWith("per job"))
        .forEach(
            reason -> {
              site.quota(reason, job -> ledger.allows(job, reason));
              site.explainLimit(reason, job -> ledger.binding(job, reason));
            });
    if (kinds.values().stream()
        .flatMap(List::stream)
        .anyMatch(cap -> cap.measure() == Cap.Measure.NODES && cap.per() != Cap.Per.JOB)) {
      site.nodes().ifPresent(nodes -> nodes.confine(ledger::confine));
    }
    site.onArrival(job -> ledger.submit(job, 1));
    site.onRemoval(job -> ledger.submit(job, -1));
    site.onStart(job -> ledger.run(job, 1));
    site.onEnd(
        job -> {
          ledger.run(job, -1);
          ledger.submit(job, -1);
        });
    if (kinds.values().stream()
        .flatMap(List::stream)
        .anyMatch(cap -> Ledger.runsDown(cap.measure()))) {
      site.every(period, () -> {});
    }
  }
}
