package org.schedwright.planning.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;
import org.schedwright.study.PartKind;

/** Nodes that are paid for by the hour, and take the jobs that have waited too long. */
public final class RentedNodes extends AbstractPlugin implements PartKind {
  public static final String ID = "rented";
  public static final Setting<Integer> COUNT =
      Setting.integer("count", "Most nodes", 10, 1, 1_000_000)
          .usually(1, 100)
          .help("How many may be rented at once.");
  public static final Setting<Integer> CORES =
      Setting.integer("cores", "Cores", 64, 1, 100_000).usually(1, 128).help("Of each node.");
  public static final Setting<Integer> GPUS =
      Setting.integer("gpus", "GPUs", 0, 0, 1000)
          .usually(0, 8)
          .help(
              "Of each node. Nodes with GPUs take only jobs with GPUs, and the others only those without.");
  public static final Setting<Double> PRICE =
      Setting.money("price", "Price of a node-hour", 2.5)
          .usually(0, 20)
          .help("A job pays for its part of a node, from the request to its end.");
  public static final Setting<Long> BOOT =
      Setting.duration("boot", "Time to start", 5 * Durations.MINUTE, 0, Durations.DAY)
          .usually(0, Durations.HOUR)
          .help("From the request to the job's start.");
  public static final Setting<Long> AFTER =
      Setting.duration("after", "For jobs that have waited", Durations.HOUR, 0, Durations.MAX)
          .usually(0, Durations.DAY)
          .help("No job goes there sooner, nor one that a limit holds back.");
  public static final Metric RENT =
      new Metric("rent", "Rent", Unit.MONEY, Metric.Better.LOWER, "What the rented nodes cost.");
  private static final Field RENTED =
      new Field(
          "rentedCores", "Rented cores", Unit.COUNT, "The cores that the job had on rented nodes.");

  public RentedNodes() {
    super(
        ID,
        "Rented nodes",
        "Nodes that are paid for by the hour. They take jobs that have waited too long, and count for no utilisation.",
        COUNT,
        CORES,
        GPUS,
        PRICE,
        BOOT,
        AFTER);
  }

  @Override
  public Optional<PluginConfig> step() {
    return Optional.of(PluginConfig.of(Renting.STEP));
  }

  /** Does the renting. A platform with rented nodes adds it to its policies by itself. */
  public static final class Renting extends AbstractPlugin implements Step {
    private static final String STEP = "rent";

    public Renting() {
      super(
          STEP,
          "Rent nodes",
          "Sends jobs to the platform's rented nodes. Every policy does that where there are any.");
    }

    @Override
    public Stage stage() {
      return Stage.BACKFILL;
    }

    @Override
    public List<Field> columns() {
      return List.of(RENTED);
    }

    @Override
    public List<Metric> metrics() {
      return List.of(RENT);
    }

    @Override
    public void install(Site site, Settings settings) {
      List<Lease> leases =
          site.machine().parts(ID).stream().map(part -> new Lease(site, part)).toList();
      leases.forEach(
          lease -> {
            site.onArrival(lease::arrived);
            site.onStart(lease.waiting::remove);
            site.onRemoval(lease.waiting::remove);
            site.onPass(lease::send);
          });
      site.results()
          .atEnd(
              () ->
                  site.results().set(RENT, leases.stream().mapToDouble(lease -> lease.paid).sum()));
    }
  }

  private static final class Lease {
    private final Site site;
    private final PartConfig part;
    private final long after;
    private final IntToDoubleFunction gpus;
    private final Alarm alarm;

    /** With when each joined the queue, in that order. */
    private final Map<Integer, Long> waiting = new LinkedHashMap<>();

    private double free;
    private double paid;

    Lease(Site site, PartConfig part) {
      this.site = site;
      this.part = part;
      after = part.read(AFTER);
      free = part.read(COUNT);
      gpus = site.jobs().numbers(JobFields.GPUS, 0);
      alarm = site.alarm(() -> {});
    }

    private double nodes(int job) {
      return Math.max(
          (double) site.jobs().cores(job) / part.read(CORES),
          gpus.applyAsDouble(job) / Math.max(1, part.read(GPUS)));
    }

    void arrived(int job) {
      if (gpus.applyAsDouble(job) > 0 == part.read(GPUS) > 0 && nodes(job) <= part.read(COUNT)) {
        waiting.put(job, Math.max(site.jobs().arrival(job), site.now() - after));
      }
    }

    void send() {
      List<Integer> due =
          waiting.entrySet().stream()
              .takeWhile(job -> job.getValue() + after <= site.now())
              .map(Map.Entry::getKey)
              .toList();
      due.stream()
          .filter(job -> site.isAllowed(job) && nodes(job) <= free + 1e-9)
          .forEach(this::rent);
      waiting.values().stream()
          .filter(since -> since + after > site.now())
          .findFirst()
          .ifPresentOrElse(since -> alarm.set(since + after), alarm::cancel);
    }

    private void rent(int job) {
      double nodes = nodes(job);
      long since = site.now();
      free -= nodes;
      site.results().column(RENTED).set(job, site.jobs().cores(job));
      site.runElsewhere(
          job,
          since + part.read(BOOT),
          "ran on rented nodes",
          () -> {
            free += nodes;
            paid += nodes * part.read(PRICE) * (site.now() - since) / Durations.HOUR;
          });
    }
  }
}
