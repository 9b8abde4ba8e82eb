package org.schedwright.energy.internal.model;

import java.util.List;
import org.schedwright.energy.internal.series.Quantity;
import org.schedwright.energy.internal.series.Tariff;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.PartKind;
import org.schedwright.traces.Notation;

/** What the machine draws, and what its electricity costs and emits. */
public final class PowerPart extends AbstractPlugin implements PartKind {
  public static final String ID = "power";
  public static final String PATH = "platform.power.";
  static final Setting<Double> IDLE =
      watts(
          "idle", "Idle, per core", 20, "Of a core that does nothing, with its part of the node.");
  static final Setting<Double> BUSY =
      watts(
          "busy",
          "Busy, per core",
          40,
          "Of a core at full load. At 0, we assume 10 W busy and 4 W idle.");
  static final Setting<Double> OFF =
      watts("off", "Off, per core", 2, "Of a core that is powered down.");
  static final Setting<Double> GPU =
      watts("gpu", "Busy, per GPU", 1000, "At 0, we assume 300 W busy and 50 W idle.");
  static final Setting<Double> GPU_IDLE =
      watts("gpuIdle", "Idle, per GPU", 200, "Of a GPU that does nothing.");
  public static final Setting<Double> PUE =
      Setting.number("pue", "PUE", 1, 1, 10)
          .usually(1, 2)
          .help("The building's draw over the machine's. It scales every figure.");
  public static final Setting<String> CARBON =
      Tariff.setting("carbon", "Carbon intensity", Quantity.CARBON)
          .help("In g/kWh." + Tariff.FORMS);
  public static final Setting<String> PRICE =
      Tariff.setting("price", "Price of a kWh", Quantity.PRICE)
          .help("A number, a file, or a generated series such as daily 0.05..0.25.");
  public static final Setting<Boolean> FIT =
      Setting.flag("fit", "Fit the watts to the log", false)
          .help(
              "From the recorded energy of the jobs that had their nodes alone, in place of the watts given here.");
  static final Setting<Boolean> USE =
      Setting.flag("use", "Follow recorded use", true)
          .help("A job that used half its CPU or GPU time draws halfway between idle and busy.");
  static final Setting<String> PRICE_UNIT =
      Setting.choice("priceUnit", "Prices are per", List.of("auto", "kWh", "MWh"))
          .help("By default, as a file's header says.");

  static final Setting<String> AREA =
      Setting.text("area", "Area of the series", "")
          .help(
              "For a file with a row for each area and time: the area to take, as its rows name it.");

  static final Setting<String> ZONE =
      Setting.text("zone", "Time zone of the series", "")
          .naming(Naming.NONE)
          .help("For a file that names none. Empty is the log's.");
  static final Setting<Boolean> CALENDAR =
      Setting.flag("calendar", "Lay other years by the calendar", true)
          .help(
              "A whole year that does not cover the log is taken for the same days of the log's years.");
  static final Setting<Double> CORE_PRICE =
      Setting.number("corePrice", "Price of a core", 0, 0, 1e12)
          .usually(0, 500)
          .help("What the hardware costs, where a node group has no price of its own.");
  static final Setting<Double> LIFETIME =
      Setting.number("lifetime", "Lifetime", 5, 0.01, 100)
          .usually(1, 10)
          .unit("years")
          .help("Over which the hardware is written off.");

  public PowerPart() {
    super(
        ID,
        "Power",
        "What the machine draws, and what its electricity costs and emits.",
        IDLE,
        BUSY,
        OFF,
        GPU,
        GPU_IDLE,
        PUE,
        CARBON,
        PRICE,
        FIT,
        USE,
        PRICE_UNIT,
        column(Quantity.PRICE),
        column(Quantity.CARBON),
        column(Quantity.POWER),
        AREA,
        Notation.DATES.help(
            "How to read 01/02/2024 in a series, where neither its other dates nor the log settle it."),
        Notation.DECIMALS.help(
            "How to read 1,234 in a series, where no other number of it settles that."),
        ZONE,
        CALENDAR,
        CORE_PRICE,
        LIFETIME);
  }

  static Setting<Double> watts(String key, String label, double usually, String help) {
    return Setting.number(key, label, 0, 0, 1e7).usually(0, usually).unit("W").help(help);
  }

  static Setting<String> column(Quantity quantity) {
    return Setting.text(quantity.columnKey(), "Column of the " + quantity.noun, "")
        .naming(Naming.KNOWN_NAMES)
        .help(
            "For a file with several: its heading, or a part of that which no other has. Empty is the first.");
  }

  public static boolean canFit(JobTable log, Machine machine) {
    try {
      return !WattsFit.of(log, machine).isEmpty();
    } catch (InputException tooLittle) {
      return false;
    }
  }

  @Override
  public Paths paths() {
    return Paths.SINGLE;
  }

  @Override
  public boolean onlyDescribes() {
    return true;
  }

  /** What only the log can tell is kept with the part: when its jobs come, and the fitted watts. */
  @Override
  public Machine install(PartConfig part, Machine machine, JobTable log) {
    Machine described = PowerModel.withSpan(machine, log).withPart(part);
    Machine whole =
        part.read(FIT)
            ? WattsFit.of(log, machine).stream().reduce(described, Machine::withPart, (a, b) -> b)
            : described;
    PowerModel.of(whole, log.clock());
    return whole;
  }
}
