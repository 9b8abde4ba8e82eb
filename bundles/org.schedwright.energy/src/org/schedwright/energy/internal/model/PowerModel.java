package org.schedwright.energy.internal.model;

import java.time.ZoneId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.energy.internal.series.Quantity;
import org.schedwright.energy.internal.series.SeriesChoice;
import org.schedwright.energy.internal.series.Tariff;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.traces.Notation;

/**
 * A machine's watts and tariffs, from its parts. Where those say nothing, it assumes, and says so.
 */
public final class PowerModel {
  private static final String SPAN = "power-span";
  private static final double HOURS_A_YEAR = 8766;

  /** By node group. A pool has one. */
  public final List<Draw> draws;

  public final double pue;
  public final Optional<Tariff> carbon;
  public final Optional<Tariff> price;

  private final Machine machine;
  private final LogClock clock;
  private final PartConfig own;
  private final Set<String> remarks = new LinkedHashSet<>();

  private boolean assumesWatts;

  private PowerModel(Machine machine, LogClock clock) {
    this.machine = machine;
    this.clock = clock;
    own =
        machine.parts(PowerPart.ID).stream()
            .findFirst()
            .orElse(new PartConfig("", PluginConfig.of(PowerPart.ID)));
    pue = own.read(PowerPart.PUE);
    draws =
        (machine.groups().isEmpty()
                ? List.of(new NodeGroup("", machine.cores(), 1, 0, 0, "", Set.of(), 1, false))
                : machine.groups())
            .stream().map(this::draw).toList();
    draws.forEach(Draw::check);
    carbon = tariff(own.read(PowerPart.CARBON), Quantity.CARBON, "");
    price =
        tariff(
            own.read(PowerPart.PRICE),
            Quantity.PRICE,
            own.read(PowerPart.PRICE_UNIT).replace("auto", ""));
    if (carbon.filter(given -> given.series().statistics().getMin() < 0).isPresent()) {
      throw new InputException("A carbon intensity cannot be negative.");
    }
    Stream.concat(carbon.stream(), price.stream())
        .forEach(given -> remarks.addAll(given.remarks()));
  }

  /** Fails if the watts contradict each other, or a series does not cover the log. */
  public static PowerModel of(Machine machine, LogClock clock) {
    return new PowerModel(machine, clock);
  }

  /** What was assumed for a log's jobs, and of the machine. */
  public List<String> remarks(JobTable jobs) {
    Stream<String> peak =
        Stream.of(
                "Slurm records only the peak use of a job's GPUs, and not their mean use, so their energy is an upper bound.")
            .filter(
                remark ->
                    jobs.has(JobFields.GPU_USE_IS_PEAK)
                        && own.read(PowerPart.USE)
                        && machine.total(NodeGroup::gpus) > 0);
    return Stream.concat(remarks.stream(), peak).toList();
  }

  public static boolean isGiven(Machine machine) {
    return !machine.parts(SPAN).isEmpty();
  }

  /** True if any watts are neither given nor fitted. */
  public boolean assumesWatts() {
    return assumesWatts;
  }

  static Machine withSpan(Machine machine, JobTable log) {
    return isGiven(machine)
        ? machine
        : machine.withPart(
            new PartConfig(
                "",
                PluginConfig.of(SPAN)
                    .with("from", Long.toString(log.firstSubmit()))
                    .with("to", Long.toString(log.lastSubmit()))));
  }

  /** Empty for an empty text. */
  public Optional<Tariff> tariff(String text, Quantity quantity, String unit) {
    Span jobs =
        machine.parts(SPAN).stream()
            .map(part -> new Span(Long.parseLong(part.get("from")), Long.parseLong(part.get("to"))))
            .findFirst()
            .orElse(new Span(0, 0));
    String zone = own.read(PowerPart.ZONE);
    if (!zone.isEmpty() && !ZoneId.getAvailableZoneIds().contains(zone)) {
      throw new InputException(
          "There is no time zone \"" + zone + "\". Give one such as Europe/Berlin.");
    }
    var choice =
        new SeriesChoice(
            zone.isEmpty() ? clock.zone() : ZoneId.of(zone),
            unit,
            own.read(PowerPart.column(quantity)),
            own.read(PowerPart.AREA),
            Map.of(
                Notation.DATES.key(),
                own.read(Notation.DATES),
                Notation.DECIMALS.key(),
                own.read(Notation.DECIMALS)));
    var setup = new Tariff.Setup(jobs, clock, choice, own.read(PowerPart.CALENDAR));
    return text.isBlank()
        ? Optional.empty()
        : Optional.of(Tariff.of(text.strip(), quantity, setup));
  }

  private Optional<PartConfig> part(String kind, NodeGroup group) {
    return machine.parts(kind).stream()
        .filter(part -> part.name().equals(group.name()))
        .findFirst();
  }

  private Draw draw(NodeGroup group) {
    Optional<PartConfig> stated = part(NodePowerPart.ID, group);
    Optional<PartConfig> fitted = part(WattsFit.ID, group);
    fitted.ifPresent(fit -> remarks.add(fit.get(WattsFit.REMARK)));
    double[] node =
        Stream.concat(fitted.stream(), stated.stream())
            .filter(part -> !part.get("busy").isEmpty() || !part.get("idle").isEmpty())
            .findFirst()
            .map(
                part -> new double[] {part.read(NodePowerPart.IDLE), part.read(NodePowerPart.BUSY)})
            .orElseGet(() -> perCore(group.cores()));
    double[] gpu =
        Stream.of(fitted, stated, Optional.of(own))
            .flatMap(Optional::stream)
            .filter(part -> part.read(PowerPart.GPU) + part.read(PowerPart.GPU_IDLE) > 0)
            .findFirst()
            .map(part -> new double[] {part.read(PowerPart.GPU_IDLE), part.read(PowerPart.GPU)})
            .orElseGet(() -> assumedGpu(group));
    double off =
        stated
            .map(part -> part.read(NodePowerPart.OFF))
            .filter(watts -> watts > 0)
            .orElse(group.cores() * own.read(PowerPart.OFF));
    double hourly =
        stated
                .filter(part -> part.read(NodePowerPart.PRICE) > 0)
                .map(part -> part.read(NodePowerPart.PRICE) / part.read(PowerPart.LIFETIME))
                .orElse(
                    group.cores() * own.read(PowerPart.CORE_PRICE) / own.read(PowerPart.LIFETIME))
            / HOURS_A_YEAR;
    return new Draw(
        group.name(),
        group.nodes(),
        group.cores(),
        group.gpus(),
        off,
        node[0],
        node[1],
        gpu[0],
        gpu[1],
        hourly,
        fitted.map(fit -> fit.read(PowerPart.USE)).orElse(own.read(PowerPart.USE)));
  }

  /** Idle, then busy. */
  private double[] perCore(int cores) {
    double idle = own.read(PowerPart.IDLE);
    if (own.read(PowerPart.BUSY) > 0) {
      return new double[] {cores * idle, cores * own.read(PowerPart.BUSY)};
    }
    assumesWatts = true;
    remarks.add(
        "The watts are assumptions: 10 W for a busy core"
            + (idle > 0 ? "." : ", and 4 W for an idle one."));
    return new double[] {cores * (idle > 0 ? idle : Draw.ASSUMED_IDLE), cores * Draw.ASSUMED_BUSY};
  }

  private double[] assumedGpu(NodeGroup group) {
    if (group.gpus() == 0) {
      return new double[2];
    }
    assumesWatts = true;
    remarks.add("The watts of GPUs are assumptions: 300 W busy, and 50 W idle.");
    return new double[] {Draw.ASSUMED_GPU_IDLE, Draw.ASSUMED_GPU};
  }

  /** Of the whole machine with no job. */
  public double resting() {
    return draws.stream().mapToDouble(draw -> draw.nodes() * draw.resting()).sum();
  }

  /** The place of each node's group. */
  public int[] groups() {
    return IntStream.range(0, machine.groups().size())
        .flatMap(group -> IntStream.range(0, draws.get(group).nodes()).map(node -> group))
        .toArray();
  }
}
