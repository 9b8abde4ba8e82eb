package org.schedwright.traces.table.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/**
 * Checks a reading of a table against itself, on its first rows, and infers what the names leave
 * open.
 */
final class Survey {
  private static final Pattern ID_LIST =
      Pattern.compile("\\[.*|\\d+-\\d.*|\\d+([ ;]\\d+)*[ ;](\\d{1,2}|\\d{4,})|\\d+(,\\d{1,2}){2,}");

  /** No machine lets one job in ten run longer. */
  private static final long IMPLAUSIBLE_RUN = 120 * Durations.DAY;

  private static final Measure.Scale MILLISECONDS = Measure.DURATION.get("milliseconds");

  private final String file;
  private final RowCells cells;
  private final Mapping mapping;
  private final List<String[]> rows;
  private final List<ProblemKind> findings = new ArrayList<>();

  /** It changes the cells' units and mapping. */
  Survey(String file, RowCells cells, List<String[]> rows) {
    this.file = file;
    this.cells = cells;
    this.rows = rows;
    mapping = cells.mapping;
  }

  /** What was inferred, and what does not add up. */
  List<ProblemKind> run() {
    settleRun();
    settleWait();
    settleLimit();
    Stream.of(Role.CORES, Role.ALLOCATED).filter(mapping::has).forEach(this::settleIds);
    settleMemory();
    if (mapping.hasColumn("gpus?milli") && !mapping.heading(Role.GPUS).key().endsWith("milli")) {
      findings.add(
          new ProblemKind(
              "part-of-gpu",
              "The table also gives parts of GPUs. A replay gives each job whole ones."));
    }
    return findings;
  }

  private void infer(Role role, Measure.Scale unit, String reason) {
    if (unit != cells.unit(role)) {
      cells.setUnit(role, unit);
      findings.add(
          new ProblemKind(
              "inferred-unit",
              "\""
                  + mapping.name(role)
                  + "\" was read in "
                  + unit.name()
                  + ", since "
                  + reason
                  + ". Choose another unit "
                  + RowCells.howToChoose(role)
                  + "."));
    }
  }

  private InputException doubt(Role role, String reason) {
    return new InputException(
        file
            + ": in what unit is \""
            + mapping.name(role)
            + "\"? In "
            + cells.unit(role).name()
            + ", "
            + reason
            + ". Choose "
            + RowCells.howToChoose(role)
            + ".");
  }

  private long between(Role from, Role to, String[] row) {
    return Values.minus(cells.instant(to, row), cells.instant(from, row));
  }

  /** The rows on which a column can be compared with what the other columns imply. */
  private List<String[]> comparable(Role role, ToLongFunction<String[]> implied) {
    return rows.stream()
        .filter(row -> implied.applyAsLong(row) > 0 && Values.isKnown(cells.duration(role, row)))
        .toList();
  }

  /** The first unit in which most rows agree, to within its own rounding. */
  private Optional<Measure.Scale> agreeing(
      Role role, List<String[]> compared, ToLongFunction<String[]> implied) {
    BiPredicate<Measure.Scale, String[]> agrees =
        (unit, row) -> {
          long other = implied.applyAsLong(row);
          double rounding = Math.max(2 * Durations.SECOND, Math.min(other / 2.0, unit.factor()));
          return Math.abs(cells.duration(mapping.cell(role, row), unit) - other)
              <= Math.max(other / 50.0, rounding);
        };
    Stream<Measure.Scale> others =
        cells.isOpen(role) ? Measure.DURATION.scales.stream() : Stream.empty();
    return Stream.concat(Stream.of(cells.unit(role)), others)
        .filter(
            unit ->
                2 * compared.stream().filter(row -> agrees.test(unit, row)).count()
                    > compared.size())
        .findFirst();
  }

  private void settleRun() {
    ToLongFunction<String[]> stay =
        row -> mapping.has(Role.START) ? between(Role.START, Role.END, row) : Values.MISSING;
    List<String[]> compared = comparable(Role.RUN, stay);
    if (!compared.isEmpty()) {
      agreeing(Role.RUN, compared, stay)
          .ifPresentOrElse(
              unit -> infer(Role.RUN, unit, "it then agrees with the starts and ends"),
              () ->
                  findings.add(
                      new ProblemKind(
                          "times-disagree",
                          "In most rows, \""
                              + mapping.name(Role.RUN)
                              + "\" is not the time from start to end. It was taken as the run time. To take that time instead, add --set workload.source.runtime=none.")));
    } else if (cells.isOpen(Role.RUN)) {
      settleRunAlone();
    }
  }

  /** With nothing to compare, only the sizes of the numbers tell. */
  private void settleRunAlone() {
    long[] runs =
        rows.stream()
            .filter(row -> RowCells.isPlain(mapping.cell(Role.RUN, row)))
            .mapToLong(row -> cells.duration(Role.RUN, row))
            .filter(run -> run > 0)
            .sorted()
            .toArray();
    boolean tooLong = runs.length > 0 && runs[runs.length * 9 / 10] > IMPLAUSIBLE_RUN;
    boolean round =
        runs.length > 0
            && Arrays.stream(runs).allMatch(run -> run % (1000 * Durations.SECOND) == 0);
    boolean timesInMillis =
        cells.unit(Role.SUBMIT) == MILLISECONDS
            || rows.stream()
                .anyMatch(row -> mapping.cell(Role.SUBMIT, row).matches("\\d{12,13}([.,]0+)?"));
    if (Stream.of(timesInMillis, tooLong, round).filter(sign -> sign).count() >= 2) {
      infer(
          Role.RUN,
          MILLISECONDS,
          tooLong
              ? "in seconds many jobs would run for months"
              : "the times are, and every value is in whole thousands");
    } else if (tooLong) {
      throw doubt(
          Role.RUN, "a tenth of the jobs would run for over " + Durations.format(IMPLAUSIBLE_RUN));
    }
  }

  private void settleWait() {
    ToLongFunction<String[]> waited =
        row ->
            mapping.has(Role.START)
                ? between(Role.SUBMIT, Role.START, row)
                : Values.minus(between(Role.SUBMIT, Role.END, row), cells.duration(Role.RUN, row));
    if (!mapping.has(Role.WAIT)) {
      settleQueue(waited);
    } else if (!mapping.has(Role.START) && cells.isOpen(Role.WAIT)) {
      agreeing(Role.WAIT, comparable(Role.WAIT, waited), waited)
          .ifPresentOrElse(
              unit -> infer(Role.WAIT, unit, "it then agrees with the other times"),
              () -> followRun(Role.WAIT));
    }
  }

  private void settleQueue(ToLongFunction<String[]> waited) {
    List<String[]> compared = comparable(Role.QUEUE, waited);
    long names = compared.stream().map(row -> mapping.cell(Role.QUEUE, row)).distinct().count();
    long equal =
        compared.stream()
            .filter(
                row ->
                    cells.duration(mapping.cell(Role.QUEUE, row), Measure.DURATION.usual())
                        == waited.applyAsLong(row))
            .count();
    if (names >= Math.min(2, compared.size()) && equal * 2 > compared.size()) {
      findings.add(
          new ProblemKind(
              "inferred-column",
              "\""
                  + mapping.name(Role.QUEUE)
                  + "\" was read as the wait and not as a queue, since it is the time from submission to start."));
      mapping.move(Role.QUEUE, Role.WAIT);
    }
  }

  private void followRun(Role role) {
    if (cells.isOpen(Role.RUN) && cells.unit(Role.RUN).factor() < Durations.SECOND) {
      infer(role, cells.unit(Role.RUN), "the run time is");
    }
  }

  private long run(String[] row) {
    return Values.first(cells.duration(Role.RUN, row), between(Role.START, Role.END, row));
  }

  /** Each job's run time over its limit. */
  private double[] usedParts(Measure.Scale unit) {
    return rows.stream()
        .filter(
            row ->
                run(row) > 0
                    && RowCells.isPlain(mapping.cell(Role.LIMIT, row))
                    && cells.duration(mapping.cell(Role.LIMIT, row), unit) > 0)
        .mapToDouble(row -> (double) run(row) / cells.duration(mapping.cell(Role.LIMIT, row), unit))
        .toArray();
  }

  private static long above(double[] parts, double least) {
    return Arrays.stream(parts).filter(part -> part > least).count();
  }

  /** Few jobs run for twice their limit, and some come near it. */
  private void settleLimit() {
    if (!cells.isOpen(Role.LIMIT)) {
      return;
    }
    double[] usual = usedParts(cells.unit(Role.LIMIT));
    if (above(usual, 0.002) == 0) {
      followRun(Role.LIMIT);
    }
    settleOverruns(usual);
  }

  private void settleOverruns(double[] usual) {
    long overruns = above(usual, 2);
    boolean most = overruns >= 2 && overruns * 2 > usual.length;
    if (!most && (overruns < 20 || overruns * 20 < usual.length)) {
      return;
    }
    Optional<Measure.Scale> better =
        Stream.of("minutes", "hours", "days")
            .map(Measure.DURATION::get)
            .filter(unit -> above(usedParts(unit), 2) * 50 <= usual.length)
            .findFirst()
            .filter(
                unit ->
                    overruns == usual.length || above(usedParts(unit), 0.45) * 100 >= usual.length);
    String reason =
        Unit.count(overruns)
            + " of the first "
            + Unit.count(usual.length, "job")
            + " would run for over twice their limit";
    if (better.isPresent()) {
      infer(Role.LIMIT, better.get(), "in seconds " + reason);
    } else if (most) {
      throw doubt(Role.LIMIT, reason);
    }
  }

  /**
   * Batsim and OAR, which have a "requested number of" something, name each core that they
   * allocate.
   */
  private void settleIds(Role role) {
    if (mapping.heading(role).key().startsWith("allocated")
            && mapping.hasColumn("requestednumberof.*")
        || rows.stream()
            .anyMatch(
                row -> ID_LIST.matcher(StringUtils.left(mapping.cell(role, row), 200)).matches())) {
      cells.idLists.add(role);
      findings.add(
          new ProblemKind(
              "inferred-column",
              "\"" + mapping.name(role) + "\" lists the ids of cores. They were counted."));
    }
  }

  /** No core has 200 GiB to itself. */
  private void settleMemory() {
    double[] perCore =
        rows.stream()
            .filter(
                row ->
                    cells.isOpen(Role.MEMORY)
                        && RowCells.isPlain(mapping.cell(Role.MEMORY, row))
                        && cells.size(Role.MEMORY, row) > 0
                        && cells.count(Role.CORES, row) > 0)
            .mapToDouble(
                row ->
                    (double) cells.size(Role.MEMORY, row)
                        / Values.MIB
                        / cells.count(Role.CORES, row))
            .toArray();
    if (above(perCore, 200 * 1024) * 10 > perCore.length * 9L) {
      infer(
          Role.MEMORY,
          Measure.SIZE.get(above(perCore, 3e7) * 2 > perCore.length ? "bytes" : "KiB"),
          "in MiB nearly every core would have over 200 GiB");
    }
  }
}
