package org.schedwright.traces.slurm.internal;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Importer;
import org.schedwright.traces.JsonRecords;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.TableRows;
import org.schedwright.traces.Values;

/** Reads a listing of the queue, as squeue prints it in text or JSON. */
public final class SqueueImporter extends AbstractPlugin implements Importer {
  private static final String COMMAND =
      "squeue --all -O JobArrayID:'|',UserName:'|',Account:'|',Partition:'|',QOS:'|',State:'|',SubmitTime:'|',StartTime:'|',TimeLimit:'|',TimeUsed:'|',NumCPUs:'|',NumNodes:'|',PriorityLong:'|',Reason:'|',Dependency:'|',Reservation:'|',tres-alloc:'|',Feature:";

  /** What a listing with no header has. */
  private static final List<String> USUAL =
      List.of(
          "JOBID USER ACCOUNT PARTITION QOS STATE SUBMIT_TIME START_TIME TIME_LIMIT TIME CPUS NODES MIN_MEMORY PRIORITY REASON DEPENDENCY FEATURES RESERVATION NODELIST NAME"
              .split(" "));

  /** Any one of each will do. */
  private static final List<String> NEEDED =
      List.of("jobid", "state|st", "submittime", "timelimit", "cpus|tresalloc");

  /** Under these names, the columns get the checks that tell where a text holds the delimiter. */
  private static final Map<String, String> AS_IN_SACCT =
      Map.of(
          "name",
          "jobname",
          "features",
          "constraints",
          "submittime",
          "submit",
          "starttime",
          "start",
          "cpus",
          "ncpus",
          "nodes",
          "",
          "state",
          "",
          "reason",
          "comment",
          "dependency",
          "flags",
          "priority",
          "");

  private static final Map<String, String> JSON_KEYS =
      Map.of(
          "user",
          "user_name",
          "state",
          "job_state",
          "reason",
          "state_reason",
          "reservation",
          "resv_name",
          "nodes",
          "node_count",
          "nodelist",
          "nodes",
          "jobid",
          "job_id");

  private static final int MOST_JOBS = 5_000_000;

  public SqueueImporter() {
    super(
        "squeue",
        "Slurm squeue",
        "A listing of the jobs that run and wait, as text or JSON. It has no history, so it serves only for a forecast.",
        Notation.DATES,
        Notation.DECIMALS);
  }

  @Override
  public boolean isListing() {
    return true;
  }

  private static boolean isJson(List<String> lines) {
    return JsonRecords.mentions(lines, "jobs");
  }

  private static Optional<TableLayout> layout(List<String> lines) {
    return TableLayout.find(
            lines,
            header ->
                NEEDED.stream().allMatch(key -> header.column(key).isPresent())
                    ? header.names().size()
                    : 0)
        .or(
            () ->
                Stream.of("|", ";", "\t", ",")
                    .map(
                        delimiter ->
                            new TableLayout(delimiter, USUAL, titles(lines, delimiter), ""))
                    .filter(
                        layout -> Importer.share(lines, line -> isUsualRow(layout.cells(line))) > 0)
                    .findFirst());
  }

  private static boolean isUsualRow(String[] cells) {
    return cells.length >= USUAL.size()
        && cells[0].matches("\\d.*")
        && !ListedJob.state(cells[USUAL.indexOf("STATE")]).isEmpty();
  }

  /** How many lines of a title or the like stand above the first row. */
  private static int titles(List<String> lines, String delimiter) {
    var plain = new TableLayout(delimiter, USUAL, 0, "");
    return (int)
        lines.stream()
            .takeWhile(
                line ->
                    Stream.of(plain.cells(line)).filter(cell -> !cell.isBlank()).count() <= 2
                        && !line.matches("\\d.*"))
            .count();
  }

  /** A table of ended jobs may have the same columns, but not the time used so far, or a reason. */
  @Override
  public double confidence(List<String> lines) {
    if (isJson(lines)) {
      return JsonRecords.mentions(lines, "job_id", "job_state", "state_reason", "submit_time")
          ? 0.9
          : 0;
    }
    return layout(lines)
            .filter(
                layout ->
                    layout.column("time").isPresent()
                        && layout.column("reason|nodelistreason").isPresent())
            .isPresent()
        ? 0.9
        : 0;
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    var jobs = new SlurmJobs(log);
    for (LogFile file : log.files()) {
      ObjLongConsumer<UnaryOperator<String>> take =
          (cells, line) -> {
            if (log.columns().size() > MOST_JOBS) {
              throw new InputException(
                  file.name()
                      + " lists over "
                      + Unit.count(MOST_JOBS, "job")
                      + ", which is the limit.");
            }
            new ListedJob(cells).addTo(jobs, log, file, line);
          };
      if (isJson(file.head())) {
        readJson(file, take);
      } else if (file.head().stream()
          .anyMatch(line -> !line.isBlank() && !line.startsWith("CLUSTER:"))) {
        readText(file, log, take);
      }
    }
    jobs.finish();
  }

  private static InputException unreadable(LogFile file, String cause) {
    return new InputException(
        "Cannot read "
            + file.name()
            + ": "
            + cause
            + ". Make it with squeue --json, or with: "
            + COMMAND);
  }

  private static void readText(
      LogFile file, LogImport log, ObjLongConsumer<UnaryOperator<String>> take) throws IOException {
    TableLayout layout =
        layout(file.head())
            .orElseThrow(
                () ->
                    unreadable(
                        file,
                        "it lacks columns such as the submit time and the CPUs, as squeue's default output does"));
    List<String> keys = layout.keys();
    var checked =
        new TableLayout(
            layout.delimiter(),
            keys.stream()
                // A reason may hold a comma, but no other delimiter.
                .map(
                    key ->
                        key.equals("reason") && !layout.delimiter().equals(",")
                            ? ""
                            : AS_IN_SACCT.getOrDefault(key, key))
                .toList(),
            layout.headerLine(),
            layout.rule());
    if (layout.delimiter().equals(";")) {
      log.notation().doubtDecimalPoints();
    }
    try (var rows = new TableRows(file, layout)) {
      var records = new SacctRecords(file, checked, rows);
      for (String[] next = records.next(); next.length > 0; next = records.next()) {
        String[] cells = next;
        take.accept(
            heading -> {
              int column = keys.indexOf(heading.replace("_", ""));
              return column < 0 ? "" : cells[column];
            },
            records.line());
      }
    }
  }

  private static void readJson(LogFile file, ObjLongConsumer<UnaryOperator<String>> take)
      throws IOException {
    JsonRecords.read(
        file,
        "jobs",
        "",
        (values, line) -> {
          if (JsonValues.of(values, "job_state").isEmpty()) {
            throw unreadable(file, "it is JSON, but not squeue's");
          }
          take.accept(heading -> cell(values, heading), line);
        });
  }

  /** What the text form has under a heading. */
  private static String cell(Map<String, String> values, String heading) {
    UnaryOperator<String> value = key -> JsonValues.of(values, key);
    String array = value.apply("array_job_id");
    if (heading.equals("jobid") && Values.whole(array) > 0) {
      String tasks = value.apply("array_task_string");
      return array + "_" + (tasks.isEmpty() ? value.apply("array_task_id") : "[" + tasks + "]");
    }
    return heading.equals("tres_alloc")
        ? StringUtils.defaultIfEmpty(value.apply("tres_alloc_str"), value.apply("tres_req_str"))
        : value.apply(JSON_KEYS.getOrDefault(heading, heading));
  }
}
