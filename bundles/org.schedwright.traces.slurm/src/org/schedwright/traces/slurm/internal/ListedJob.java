package org.schedwright.traces.slurm.internal;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/**
 * A row of squeue's, seen as one of sacct's.
 *
 * @param cells by heading, in lower case and with underscores
 */
record ListedJob(UnaryOperator<String> cells) implements SlurmJobs.Row {
  private static final ProblemKind MEMORY_ASSUMED =
      new ProblemKind(
          "memory-per-node",
          "squeue does not say whether MIN_MEMORY is for a CPU or a node. It was taken to be for a node. The column tres-alloc would settle it.");

  private static final String GONE = "COMPLETED";

  /** In sacct's words. Empty if it is no state. */
  static String state(String listed) {
    if (listed.matches(
        "(?i)RUNNING|R|SUSPENDED|S|CONFIGURING|CF|STOPPED|ST|RESIZING|RS|SIGNALING|SI")) {
      return "RUNNING";
    }
    if (listed.matches("(?i)PENDING|PD|REQUEUE.*|R[QHFD]|RESV_DEL_HOLD|SPECIAL_EXIT|SE")) {
      return "PENDING";
    }
    return listed.matches("(?i)COMPLETING|STAGE_OUT|CG|CD|CA|F|TO|NF|PR|OOM|BF|DL|SO|RV")
            || !SlurmJobs.state(listed).isEmpty()
        ? GONE
        : "";
  }

  private String cell(String heading) {
    String text = cells.apply(heading);
    return text.matches("(?i)\\(null\\)|N/A|None|NOT_SET") ? "" : text;
  }

  /** A job that is on its way out is no part of the queue. */
  void addTo(SlurmJobs jobs, LogImport log, LogFile file, long line) {
    String state = get(SacctColumn.STATE);
    if (state.isEmpty() || cell("submit_time").isEmpty()) {
      file.report(ProblemKind.DAMAGED, line);
    } else if (!state.equals(GONE)) {
      if (!cell("min_memory").matches("0?")
          && !cell("tres_alloc").contains("mem=")
          && !cell("cpus").equals(nodes())) {
        file.report(MEMORY_ASSUMED, line);
      }
      jobs.add(this, job -> complete(job, log.notation()), file, line);
    }
  }

  private void complete(JobRecord job, Notation notation) {
    String priority = cell("priority");
    // The column %p is a fraction of the highest.
    // Any other priority is whole, so a mark in it stands between the thousands.
    long rank =
        priority.matches("0[.,]\\d+")
            ? notation.number(priority, 1L << 32)
            : notation.number(
                priority.matches("\\d{1,3}([.,]\\d{3})+")
                    ? StringUtils.getDigits(priority)
                    : priority,
                1);
    String reason =
        StringUtils.defaultIfEmpty(
            cell("reason"),
            Objects.toString(StringUtils.substringBetween(cell("nodelistreason"), "(", ")"), ""));
    job.put(JobFields.LISTED_PRIORITY, rank);
    // Slurm holds a job by giving it priority 0.
    job.put(
        JobFields.LISTED_REASON,
        rank == 0 && reason.isEmpty() && job.state.equals(JobFields.PENDING) ? "JobHeld" : reason);
    job.put(JobFields.DEPENDENCY, cell("dependency"));
    job.put(JobFields.THROTTLE, Values.unlessZero(Values.whole(cell("array_max_tasks"))));
    if (reason.equals("BeginTime")) {
      job.eligible = notation.instant(cell("start_time"));
    }
  }

  @Override
  public String get(SacctColumn column) {
    return switch (column) {
      case JOB_ID -> cell("jobid");
      case JOB_NAME -> cell("name");
      case USER, ACCOUNT, PARTITION, QOS, RESERVATION, LICENSES ->
          cell(column.name().toLowerCase(Locale.ROOT));
      case STATE -> state(cell("state") + (cell("state").isEmpty() ? cell("st") : ""));
      case SUBMIT -> cell("submit_time");
      case START -> cell("start_time");
      case ELAPSED -> cell("time");
      case TIMELIMIT -> cell("time_limit");
      case REQ_CPUS -> cell("cpus");
      case N_NODES -> nodes();
      case REQ_MEM -> memory();
      case REQ_TRES -> resources();
      case CONSTRAINTS -> cell("features");
      case NODE_LIST -> cell("nodelist");
      default -> "";
    };
  }

  /** Of a range, the least. */
  private String nodes() {
    return StringUtils.substringBefore(cell("nodes"), "-");
  }

  /** Nothing where the list of resources has the job's whole memory. */
  private String memory() {
    if (cell("tres_alloc").contains("mem=")) {
      return "";
    }
    String perNode = cell("min_memory") + cell("memory_per_node");
    if (!cell("memory_per_cpu").matches("0?")) {
      return cell("memory_per_cpu") + "c";
    }
    return perNode.isEmpty() ? "" : perNode + "n";
  }

  /** With the GPUs that only the requests for a node, a job or a task show. */
  private String resources() {
    String all = cell("tres_alloc");
    Map<String, String> times =
        Map.of(
            "tres_per_node",
            nodes(),
            "gres",
            nodes(),
            "tres_per_job",
            "1",
            "tres_per_task",
            cell("tasks"));
    for (String heading : new TreeSet<>(times.keySet())) {
      Tres asked = Tres.generic(cell(heading));
      if (asked.gpus() > 0 && !all.contains("gres/gpu")) {
        long count = asked.gpus() * Math.max(1, Values.whole(times.getOrDefault(heading, "")));
        all += ",gres/gpu" + (asked.gpuType().isEmpty() ? "" : ":" + asked.gpuType()) + "=" + count;
      }
    }
    return all;
  }
}
