package org.schedwright.grid.internal.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.grid.internal.simulation.GridLayout;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Aliases;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.TextColumn;
import org.schedwright.traces.TableLayout;

/** The cores of the sites that a log names. */
final class SiteSizes {
  private SiteSizes() {}

  /**
   * What each ran at once, unless a target utilisation is given. A table comes before either, and
   * may add sites.
   */
  static Map<String, Integer> of(JobTable log, PartConfig part) {
    String table = part.read(GridSettings.SITE_TABLE);
    Optional<TextColumn> sites = GridLayout.siteColumn(log).map(log::texts);
    if (sites.isEmpty() && table.isEmpty()) {
      throw new InputException(
          "The log names no site, cluster or partition to derive sites from. Add them one by one, or as a table.");
    }
    Map<String, Integer> sizes =
        new LinkedHashMap<>(sites.map(names -> fromLog(log, names, part)).orElse(Map.of()));
    sizes.putAll(table.isEmpty() ? Map.of() : read(Path.of(table)));
    return sizes;
  }

  private static Map<String, Integer> fromLog(JobTable log, TextColumn names, PartConfig part) {
    LongColumn cores = log.longs(JobFields.CORES);
    LongColumn runs = log.longs(JobFields.RUN);
    int[] sites =
        IntStream.range(0, log.size())
            .map(job -> cores.get(job) > 0 && runs.get(job) > 0 ? names.code(job) : -1)
            .toArray();
    double target = part.read(GridSettings.UTILISATION);
    ToDoubleFunction<int[]> size =
        target > 0 || part.read(GridSettings.SIZED).equals("work")
            ? byWork(log, target > 0 ? target / 100 : 0.8)
            : own -> peak(log, own);
    Map<String, Integer> sizes = new LinkedHashMap<>();
    for (int[] jobs : Rows.byClass(sites, names.names().size())) {
      long widest = Arrays.stream(jobs).mapToLong(cores::get).max().orElse(1);
      sizes.put(
          names.names().get(sizes.size()),
          (int) Math.min(1e9, Math.max(widest, Math.round(size.applyAsDouble(jobs)))));
    }
    return sizes;
  }

  /** Where the log has no waits, jobs are taken to start when submitted. */
  private static double peak(JobTable log, int[] jobs) {
    LongColumn starts = log.longs(JobFields.START);
    LongColumn submits = log.longs(JobFields.SUBMIT);
    LongColumn runs = log.longs(JobFields.RUN);
    LongColumn cores = log.longs(JobFields.CORES);
    IntToLongFunction start = job -> Math.max(starts.get(job), submits.get(job));
    return StepFunction.of(
            Rows.where(jobs, job -> !submits.isMissing(job)),
            start,
            job -> start.applyAsLong(job) + runs.get(job),
            job -> (int) cores.get(job))
        .peak(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  /** Over the time in which jobs were submitted. */
  private static ToDoubleFunction<int[]> byWork(JobTable log, double utilisation) {
    LongColumn runs = log.longs(JobFields.RUN);
    LongColumn submits = log.longs(JobFields.SUBMIT);
    LongColumn cores = log.longs(JobFields.CORES);
    long first = log.firstSubmit();
    long span =
        IntStream.range(0, log.size())
            .filter(job -> runs.get(job) > 0)
            .mapToLong(
                job ->
                    Math.max(runs.get(job), submits.isMissing(job) ? 0 : submits.get(job) - first))
            .max()
            .orElse(Durations.SECOND);
    return jobs ->
        StatUtils.sum(Rows.values(jobs, job -> cores.number(job) * runs.number(job)))
            / span
            / utilisation;
  }

  private static int column(TableLayout layout, String names) {
    return layout.column(names).orElse(-1);
  }

  static String disguised(String path, Aliases aliases) {
    var text = new StringBuilder("site,cores\n");
    read(Path.of(path))
        .forEach(
            (site, cores) -> text.append(aliases.of(JobFields.SITE, site) + "," + cores + "\n"));
    return aliases.file("csv", text.toString());
  }

  /** 0 if it is no whole number. Since it must be one, 1,200 and 1.200 are both twelve hundred. */
  private static int count(String cell) {
    String plain =
        cell.matches("[1-9]\\d{0,2}([,.\\h]\\d{3})+")
            ? cell.replaceAll("\\D", "")
            : cell.replace(',', '.');
    double number =
        plain.matches("\\d+(\\.\\d*)?([eE]\\+?\\d\\d?)?") ? Double.parseDouble(plain) : 0;
    return number == Math.rint(number) && number < 1e9 ? (int) number : 0;
  }

  private static Map<String, Integer> read(Path file) {
    List<String> lines;
    try (Stream<String> all = Files.lines(file)) {
      lines = all.limit(100_001).toList();
    } catch (IOException e) {
      throw InputException.of("read", file, e);
    } catch (UncheckedIOException e) {
      throw new InputException("Save " + file + " as CSV in UTF-8.", e);
    }
    TableLayout layout =
        TableLayout.find(
                lines,
                found ->
                    column(found, "site|name") >= 0 && column(found, "cores|cpus") >= 0 ? 1 : 0)
            .filter(found -> lines.size() <= 100_000)
            .orElseThrow(
                () ->
                    new InputException(
                        file + " must have the columns site and cores, and at most 100,000 rows."));
    Map<String, Integer> sizes = new LinkedHashMap<>();
    for (String line :
        lines.stream()
            .skip(layout.headerLine())
            .filter(one -> !one.matches("[\\s,;\"]*"))
            .toList()) {
      String[] cells = Arrays.copyOf(layout.cells(line), layout.names().size());
      String site = String.valueOf(cells[column(layout, "site|name")]);
      if (site.matches("(?i)(grand )?(totals?|sum):?")) {
        throw new InputException("In " + file + ", remove the row of totals: " + line);
      }
      int cores = count(String.valueOf(cells[column(layout, "cores|cpus")]));
      if (cores <= 0 || sizes.put(site, cores) != null) {
        throw new InputException(
            "In " + file + ", each site needs one row with a whole number of cores: " + line);
      }
    }
    return sizes;
  }
}
