package org.schedwright.traces.slurm.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.TableRows;

/**
 * Reads the text that sacct prints: parsable, of fixed width, or in XDMoD's order with no header.
 */
public final class SacctImporter extends AbstractPlugin implements Importer {
  static final String COMMAND =
      "TZ=UTC sacct --allusers --duplicates --parsable2 --starttime 2024-01-01 --endtime now"
          + " --format"
          + " JobID,Cluster,User,Group,Account,Partition,QOS,Submit,Eligible,Start,End,Elapsed,Timelimit,State,ExitCode,NNodes,ReqNodes,ReqCPUS,AllocCPUS,ReqMem,ReqTRES,AllocTRES,NodeList,Constraints,Reservation,NTasks,TotalCPU,MaxRSS,TRESUsageInTot,JobName";

  private static final TableLayout XDMOD =
      new TableLayout(
          "|",
          List.of(
              "jobid jobidraw cluster partition qos account group gid user uid submit eligible start end elapsed exitcode state nnodes ncpus reqcpus reqmem reqtres alloctres timelimit nodelist jobname"
                  .split(" ")),
          0,
          "");
  private static final int XDMOD_STATE = XDMOD.names().indexOf("state");
  private static final int MAX_COLUMNS = 500;

  /** Any one column of each list will do. */
  private static final List<List<String>> NEEDED =
      List.of(
          List.of("Submit"),
          List.of("Start"),
          List.of("End", "Elapsed", "ElapsedRaw"),
          List.of(
              "AllocCPUS",
              "NCPUS",
              "AllocTRES",
              "ReqCPUS",
              "ReqTRES",
              "AllocNodes",
              "NNodes",
              "ReqNodes"));

  /** Names that no other table has. */
  private static final Pattern TELLING = Pattern.compile("jobid|.*(raw|tres|gres)");

  public SacctImporter() {
    super(
        "sacct",
        "Slurm sacct",
        "The output of sacct: parsable with any columns and delimiter, of fixed width, or in"
            + " XDMoD's order.",
        Notation.DATES,
        Notation.DECIMALS);
  }

  private static long known(TableLayout layout) {
    return layout.keys().stream().filter(key -> !key.isEmpty() && SacctColumn.exists(key)).count();
  }

  private static Optional<TableLayout> layout(List<String> lines) {
    return TableLayout.find(
            lines,
            header -> header.names().size() <= MAX_COLUMNS && known(header) > 2 ? known(header) : 0)
        .or(
            () ->
                Stream.of("|", ";", "\t", ",")
                    .map(delimiter -> new TableLayout(delimiter, XDMOD.names(), 0, ""))
                    .filter(
                        layout -> Importer.share(lines, line -> isXdmodRow(layout.cells(line))) > 0)
                    .findFirst());
  }

  private static boolean isXdmodRow(String[] cells) {
    return cells.length >= XDMOD.names().size()
        && !SlurmJobs.state(cells[XDMOD_STATE]).isEmpty()
        && cells[XDMOD_STATE - 1].matches("\\d+:\\d+");
  }

  @Override
  public double confidence(List<String> lines) {
    Optional<TableLayout> layout = layout(lines);
    if (layout.isEmpty()) {
      // Rows with no header are worth recognising, to say what is missing.
      return 0.3
          * Importer.share(
              lines,
              line ->
                  line.matches("\\d[^|]*\\|.*")
                      && Arrays.stream(line.split("\\|"))
                          .anyMatch(
                              cell ->
                                  StringUtils.isAllUpperCase(cell)
                                      && !SlurmJobs.state(cell).isEmpty()));
    }
    long strangers = layout.get().keys().stream().filter(key -> !SacctColumn.exists(key)).count();
    boolean ours =
        layout.get().keys().stream().anyMatch(TELLING.asMatchPredicate())
            && (strangers == 0
                || missing(layout.get()).isEmpty() && strangers * 4 <= known(layout.get()));
    return ours ? 0.95 : 0.05;
  }

  private static List<String> missing(TableLayout layout) {
    List<String> keys = layout.keys();
    return NEEDED.stream()
        .filter(names -> names.stream().map(TableLayout::key).noneMatch(keys::contains))
        .map(names -> names.get(0))
        .toList();
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    var jobs = new SlurmJobs(log);
    for (LogFile file : log.files()) {
      TableLayout layout =
          layout(file.head())
              .orElseThrow(
                  () ->
                      new InputException(
                          file.name()
                              + " has no header, and its columns are not in XDMoD's order. Export"
                              + " it with: "
                              + COMMAND));
      if (!missing(layout).isEmpty()) {
        throw new InputException(
            file.name()
                + " lacks the columns "
                + String.join(", ", missing(layout))
                + ". Export it with: "
                + COMMAND);
      }
      try (var rows = new TableRows(file, layout)) {
        read(new SacctRecords(file, layout, rows), layout, log, file, jobs);
      }
    }
    jobs.finish();
  }

  private static void read(
      SacctRecords records, TableLayout layout, LogImport log, LogFile file, SlurmJobs jobs)
      throws IOException {
    int[] places = new int[SacctColumn.values().length];
    Arrays.fill(places, -1);
    Map<Integer, Field> extras = new LinkedHashMap<>();
    List<String> keys = layout.keys();
    for (int column = 0; column < keys.size(); column++) {
      int place = column;
      SacctColumn.of(keys.get(place)).ifPresent(known -> places[known.ordinal()] = place);
      if (!SacctColumn.exists(keys.get(place))) {
        extras.put(place, log.attribute(layout.names().get(place)));
      } else if (SacctColumn.of(keys.get(place)).isEmpty() && !keys.get(place).isEmpty()) {
        jobs.passOver(layout.names().get(place));
      }
    }
    for (String[] next = records.next(); next.length > 0; next = records.next()) {
      String[] cells = next;
      jobs.add(
          column -> places[column.ordinal()] < 0 ? "" : cells[places[column.ordinal()]],
          job -> extras.forEach((place, field) -> job.put(field, cells[place])),
          file,
          records.line());
    }
  }
}
