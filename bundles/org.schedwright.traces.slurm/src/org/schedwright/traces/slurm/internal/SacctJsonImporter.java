package org.schedwright.traces.slurm.internal;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.Importer;
import org.schedwright.traces.JsonRecords;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/** Reads {@code sacct --json}, whose layout changes from one version of Slurm to the next. */
public final class SacctJsonImporter extends AbstractPlugin implements Importer {
  public SacctJsonImporter() {
    super("sacct-json", "Slurm sacct --json", "The JSON output of sacct, from Slurm 21.08 on.");
  }

  @Override
  public double confidence(List<String> lines) {
    return JsonRecords.mentions(lines, "jobs", "job_id", "submission") ? 1 : 0;
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    var jobs = new SlurmJobs(log);
    for (LogFile file : log.files()) {
      JsonRecords.read(
          file,
          "jobs",
          "",
          (values, line) -> {
            if (values.containsKey("job_id")) {
              add(values, jobs, file, line);
            } else {
              file.report(ProblemKind.DAMAGED, line);
            }
          });
    }
    jobs.finish();
  }

  private static void add(Map<String, String> values, SlurmJobs jobs, LogFile file, long line) {
    long throttle =
        Values.unlessZero(Values.whole(value(values, "array/limits/max/running/tasks")));
    jobs.add(
        column -> text(values, column), job -> job.put(JobFields.THROTTLE, throttle), file, line);
    for (int i = 0; values.containsKey("steps/" + i + "/time/elapsed"); i++) {
      String step = "steps/" + i + "/";
      jobs.add(
          column ->
              column == SacctColumn.JOB_ID ? id(values) + ".step" : ofStep(values, step, column),
          job -> {},
          file,
          line);
    }
  }

  /** What sacct's text calls usage "in" is "requested" here. */
  private static String ofStep(Map<String, String> values, String step, SacctColumn column) {
    return switch (column) {
      case ELAPSED_RAW -> value(values, step + "time/elapsed");
      case TOTAL_CPU -> value(values, step + "time/total/seconds");
      case N_TASKS -> value(values, step + "tasks/count");
      case TRES_USAGE_IN_TOT -> tres(values, step + "tres/requested/total/");
      case TRES_USAGE_IN_AVE -> tres(values, step + "tres/requested/average/");
      default -> "";
    };
  }

  private static String value(Map<String, String> values, String path) {
    return JsonValues.of(values, path);
  }

  private static String text(Map<String, String> values, SacctColumn column) {
    return switch (column) {
      case JOB_ID -> id(values);
      case JOB_NAME -> value(values, "name");
      case USER, GROUP, ACCOUNT, PARTITION, QOS, CLUSTER, CONSTRAINTS ->
          value(values, column.name().toLowerCase(Locale.ROOT));
      case SUBMIT -> value(values, "time/submission");
      case ELIGIBLE, START, END -> value(values, "time/" + column.name().toLowerCase(Locale.ROOT));
      case ELAPSED_RAW -> value(values, "time/elapsed");
      case TIMELIMIT_RAW -> value(values, "time/limit");
      case TOTAL_CPU -> value(values, "time/total/seconds");
      case STATE -> state(values);
      case EXIT_CODE -> value(values, "exit_code/return_code");
      case REASON -> value(values, "state/reason");
      case NODE_LIST -> value(values, "nodes");
      case RESERVATION -> value(values, "reservation/name");
      case SUBMIT_LINE -> value(values, "submit_line");
      case FLAGS -> JsonValues.list(values, "flags");
      case REQ_CPUS -> value(values, "required/CPUs");
      case ALLOC_TRES -> tres(values, "tres/allocated/");
      case REQ_TRES -> tres(values, "tres/requested/");
      default -> "";
    };
  }

  /** From 23.11 it is a base state and its flags. Some of those say how the attempt ended. */
  private static String state(Map<String, String> values) {
    return IntStream.iterate(1, i -> values.containsKey("state/current/" + i), i -> i + 1)
        .mapToObj(i -> value(values, "state/current/" + i))
        .filter(flag -> flag.matches("REQUEUED|RESIZING|REVOKED"))
        .findFirst()
        .orElse(value(values, "state/current"));
  }

  private static String id(Map<String, String> values) {
    String array = value(values, "array/job_id");
    String task = value(values, "array/task_id");
    String range = value(values, "array/task");
    if (Values.whole(array) <= 0 || task.isEmpty() && range.isEmpty()) {
      return value(values, "job_id");
    }
    return array + "_" + (task.isEmpty() ? "[" + range + "]" : task);
  }

  private static String tres(Map<String, String> values, String list) {
    var text = new StringJoiner(",");
    for (int i = 0; values.containsKey(list + i + "/type"); i++) {
      String name = value(values, list + i + "/name");
      text.add(
          value(values, list + i + "/type")
              + (name.isEmpty() ? "" : "/" + name)
              + "="
              + value(values, list + i + "/count"));
    }
    return text.toString();
  }
}
