package org.schedwright.energy.internal.steps;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Powers idle nodes down, and boots them for the jobs that could otherwise start. */
public final class PowerDown extends AbstractPlugin implements Step {
  public static final String ID = "power-down";
  public static final Setting<Long> AFTER =
      Setting.duration("after", "Idle time before", 10 * Durations.MINUTE, 0, Durations.MAX)
          .usually(0, 4 * Durations.HOUR)
          .help("A node that has had no job for this long is powered down. Slurm's SuspendTime.");
  public static final Setting<Long> BOOT =
      Setting.duration("boot", "Boot time", 3 * Durations.MINUTE, 0, Durations.DAY)
          .usually(0, 20 * Durations.MINUTE)
          .help(
              "A job waits this long for a node that is down, which takes the energy of a busy one meanwhile. Slurm's ResumeTimeout.");
  private static final Setting<Long> SHUTDOWN =
      Setting.duration("shutdown", "Time to go down", 30 * Durations.SECOND, 0, Durations.DAY)
          .usually(0, 10 * Durations.MINUTE)
          .help("It draws as if idle, and cannot boot until then. Slurm's SuspendTimeout.");
  private static final Setting<String> EXCEPT =
      Setting.text("except", "Never powered down", "")
          .naming(Naming.like(JobFields.HOSTS))
          .help(
              "Host names such as n[1-4], or n[1-40]:8 for the first eight. Slurm's SuspendExcNodes.");

  public PowerDown() {
    super(
        ID,
        "Power idle nodes down",
        "Powers idle nodes, or a pool's cores, down. A job that needs them waits for their boot.",
        AFTER,
        BOOT,
        SHUTDOWN,
        EXCEPT);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  private static BitSet exempt(Machine machine, String text) {
    Map<String, Integer> hosts = machine.hosts();
    var exempt = new BitSet();
    for (String term : text.isEmpty() ? new String[0] : text.split(",(?![^\\[]*])")) {
      List<String> names = HostList.expand(term.replaceFirst(":\\d{1,9}$", ""));
      if (names.stream().noneMatch(hosts::containsKey)) {
        throw new InputException(
            "The nodes "
                + term
                + " are never to be powered down, and the platform has none of them.");
      }
      names.stream()
          .filter(hosts::containsKey)
          .limit(
              term.matches(".*:\\d{1,9}")
                  ? Long.parseLong(term.replaceFirst(".*:", ""))
                  : names.size())
          .forEach(name -> exempt.set(hosts.getOrDefault(name, 0)));
    }
    return exempt;
  }

  @Override
  public void install(Site site, Settings settings) {
    var timing =
        new Sleepers.Timing(
            Durations.floorToSecond(settings.get(AFTER)),
            Durations.floorToSecond(settings.get(SHUTDOWN)),
            Durations.floorToSecond(settings.get(BOOT)));
    BitSet exempt = exempt(site.machine(), settings.get(EXCEPT));
    Sleepers sleepers =
        site.machine().groups().isEmpty()
            ? new SleepingCores(site, timing)
            : new SleepingNodes(site, timing, exempt);
    var opened = new AtomicBoolean();
    site.onArrival(
        job -> {
          if (!opened.getAndSet(true)) {
            sleepers.open();
          }
        });
    new Waker(site, sleepers).install();
    site.results()
        .atEnd(
            () -> {
              sleepers.close();
              site.results().attach(new Naps(List.copyOf(sleepers.naps), sleepers.unbooted));
            });
  }
}
