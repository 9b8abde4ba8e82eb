package org.schedwright.traces.table.internal;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Notation;
import org.schedwright.traces.Values;

/** Reads a table's cells by role, each in its column's unit. */
final class RowCells {
  private static final Setting<String> DURATIONS =
      Setting.choice(
              "durations",
              "Unit of durations",
              List.of("seconds", "minutes", "hours", "days", "milliseconds"))
          .help(
              "For a plain number, unless its column's name ends in a unit or the table shows another.");
  private static final Map<Role, Setting<String>> UNITS =
      new EnumMap<>(
          Stream.of(Role.RUN, Role.WAIT, Role.LIMIT, Role.CORES, Role.MEMORY)
              .collect(Collectors.toMap(role -> role, RowCells::unitSetting)));
  static final List<Setting<?>> SETTINGS =
      Stream.<Setting<?>>concat(Stream.of(DURATIONS, TableClock.TIMES), UNITS.values().stream())
          .toList();
  private static final Set<Role> INSTANTS =
      EnumSet.of(Role.SUBMIT, Role.ELIGIBLE, Role.START, Role.END, Role.DEADLINE);
  private static final int MILLI = 1000;

  final Mapping mapping;
  private final Notation notation;
  private final TableClock clock;
  private final Map<Role, Measure.Scale> units = new EnumMap<>(Role.class);
  private final Set<Role> stated = EnumSet.noneOf(Role.class);

  /** The roles whose cells list the ids of cores, in place of their number. */
  final Set<Role> idLists = EnumSet.noneOf(Role.class);

  RowCells(Mapping mapping, Notation notation, TableClock clock, Settings settings) {
    this.mapping = mapping;
    this.notation = notation;
    this.clock = clock;
    for (Role role : Role.values()) {
      Optional<Measure.Scale> given =
          Optional.ofNullable(UNITS.get(role))
              .flatMap(setting -> role.measure.find(settings.get(setting)))
              .or(() -> mapping.heading(role).unit(role))
              .or(
                  () ->
                      INSTANTS.contains(role)
                          ? Optional.of(clock.unit())
                          : role.measure
                              .find(settings.get(DURATIONS))
                              .filter(unit -> unit != Measure.DURATION.usual()));
      units.put(role, given.orElse(role.measure.usual()));
      given.ifPresent(unit -> stated.add(role));
    }
  }

  /** Takes over what was inferred. */
  void adopt(RowCells other) {
    other.units.forEach(
        (role, unit) -> {
          if (isOpen(role)) {
            units.put(role, unit);
          }
        });
    idLists.addAll(other.idLists);
  }

  /** True if the role has a column, and nobody has said in what unit. */
  boolean isOpen(Role role) {
    return mapping.has(role) && !stated.contains(role);
  }

  Measure.Scale unit(Role role) {
    return units.getOrDefault(role, role.measure.usual());
  }

  void setUnit(Role role, Measure.Scale unit) {
    units.put(role, unit);
  }

  /** How a user says what the unit is. */
  static String howToChoose(Role role) {
    Setting<String> setting = Objects.requireNonNull(UNITS.get(role));
    return "under \""
        + setting.label()
        + "\" in the import wizard, or with --set workload.source."
        + setting.key()
        + "=UNIT";
  }

  /** Takes off the apostrophe that keeps a spreadsheet from running a text as a formula. */
  static String text(String cell) {
    return cell.startsWith("'") && cell.matches("(?s)'\\s*[-=+@].*") ? cell.substring(1) : cell;
  }

  long instant(Role role, String[] row) {
    return clock.instant(mapping.cell(role, row), unit(role), mapping.heading(role).isUtc());
  }

  long duration(Role role, String[] row) {
    return duration(mapping.cell(role, row), unit(role));
  }

  /** Only a plain number is in the unit. */
  long duration(String text, Measure.Scale unit) {
    return isPlain(text)
        ? unit.apply(factor -> notation.duration(text, factor))
        : notation.duration(text, Durations.SECOND);
  }

  static boolean isPlain(String text) {
    return !text.isEmpty()
        && text.indexOf(':') < 0
        && Character.isDigit(text.charAt(text.length() - 1));
  }

  long size(Role role, String[] row) {
    return notation.size(mapping.cell(role, row), (long) unit(role).factor());
  }

  /** In thousandths. Kubernetes writes those as "500m". */
  long thousandths(Role role, String[] row) {
    String text = mapping.cell(role, row);
    if (idLists.contains(role)) {
      return Values.times(countIds(text), MILLI);
    }
    return text.matches("\\d+m")
        ? Values.whole(StringUtils.chop(text))
        : notation.number(text, Math.round(unit(role).factor() * MILLI));
  }

  /** A part counts as a whole. */
  long count(Role role, String[] row) {
    long parts = thousandths(role, row);
    return parts > 0 ? (parts + MILLI - 1) / MILLI : parts;
  }

  boolean isFraction(Role role, String[] row) {
    return thousandths(role, row) > 0 && thousandths(role, row) % MILLI != 0;
  }

  /** Of a list such as "3 4" or "0-7,12". */
  private static long countIds(String list) {
    long count = 0;
    for (String range : StringUtils.split(list, " ,;[]")) {
      String[] ends = range.split("-", 2);
      count =
          Values.plus(
              count,
              Values.plus(
                  Values.minus(Values.whole(ends[ends.length - 1]), Values.whole(ends[0])), 1));
    }
    return Values.unlessZero(count);
  }

  private static Setting<String> unitSetting(Role role) {
    Stream<String> scales = role.measure.scales.stream().map(Measure.Scale::name);
    String label = "Unit: " + role.setting.label().toLowerCase(Locale.ROOT);
    return Setting.choice(
            role.setting.key() + "Unit",
            label,
            Stream.concat(Stream.of(Role.AUTO), scales).toList())
        .help(
            "Of a plain number in that column. With \"auto\", its name or the other columns tell.");
  }
}
