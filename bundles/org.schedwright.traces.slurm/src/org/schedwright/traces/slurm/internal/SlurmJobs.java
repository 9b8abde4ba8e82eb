package org.schedwright.traces.slurm.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.schedwright.model.Durations;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/** Makes jobs of Slurm's records, whichever of its outputs they come from. */
final class SlurmJobs {
  private static final ProblemKind CLIPPED =
      new ProblemKind(
          "clipped-id",
          "The job's id was clipped, so its steps, repeats and array tasks cannot be told apart. It"
              + " counts as one job. Export with --parsable2.");
  private static final ProblemKind SPLIT_JOB =
      new ProblemKind("resized-job", "The job was resized. Each size counts as an attempt.");

  private static final ProblemKind LEAST_TIME =
      new ProblemKind(
          "time-min",
          "The job was sent with --time-min, which is not modelled. A replay keeps the time limit that it got, and does not shorten it to start sooner.");

  private static final Map<String, String> STATES = states();
  private static final int MAX_CACHED = 50_000;

  /** One record's text by column, which is empty for a column that it lacks. */
  interface Row {
    String get(SacctColumn column);
  }

  private final LogImport log;
  private final Notation notation;
  private final Map<String, Tres> resources = new HashMap<>();
  private final Map<String, String> states = new HashMap<>();
  private final Set<String> unused = new LinkedHashSet<>();

  /** The last job is added only once its steps have been seen. */
  private Runnable pending = () -> {};

  private String pendingId = "";
  private StepUsage usage;
  private long steps;

  /** Whether any row has shown what only a job has, so that steps are known without an id. */
  private boolean hasJobs;

  SlurmJobs(LogImport log) {
    this.log = log;
    notation = log.notation();
    usage = new StepUsage(notation);
  }

  private static Map<String, String> states() {
    Map<String, String> states = new LinkedHashMap<>();
    Map.of(
            JobFields.COMPLETED,
            "COMPLETED",
            JobFields.FAILED,
            "FAILED NODE_FAIL BOOT_FAIL OUT_OF_MEMORY",
            JobFields.CANCELLED,
            "CANCELLED DEADLINE REVOKED",
            JobFields.TIMED_OUT,
            "TIMEOUT",
            JobFields.REQUEUED,
            "REQUEUED PREEMPTED RESIZING",
            JobFields.RUNNING,
            "RUNNING SUSPENDED COMPLETING",
            JobFields.PENDING,
            "PENDING")
        .forEach(
            (state, names) ->
                Arrays.stream(names.split(" ")).forEach(name -> states.put(name, state)));
    return states;
  }

  /** Empty if unknown. "CANCELLED by 501" and the clipped "OUT_OF_ME+" are known. */
  static String state(String text) {
    String word = StringUtils.substringBefore(text, " ").toUpperCase(Locale.ROOT);
    String stem = Strings.CS.removeEnd(word, "+");
    return STATES.entrySet().stream()
        .filter(
            known ->
                known.getKey().equals(stem)
                    || stem.length() > 2 && !stem.equals(word) && known.getKey().startsWith(stem))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }

  /**
   * Adds the record's job, or each task of its array range. A step adds what it used to the job
   * before it.
   */
  void add(Row row, Consumer<JobRecord> extras, LogFile file, long line) {
    String id = id(row);
    if (isStep(id, row)) {
      steps++;
      if (id.indexOf('.') < 0 || id.startsWith(pendingId + ".")) {
        usage.add(row, true);
      }
      return;
    }
    flush();
    hasJobs |= !isStepLike(row);
    JobRecord job = job(row, file, line);
    extras.accept(job);
    if (id.indexOf('_') > 0) {
      job.put(JobFields.ARRAY, StringUtils.substringBefore(id, "_"));
    }
    if (id.indexOf('[') >= 0 || id.endsWith("+")) {
      addRange(job, id, file, line);
    } else {
      job.id = id;
      pendingId = id;
      usage.add(row, false);
      job.put(JobFields.WHOLE_JOB, id.indexOf('+') > 0 ? StringUtils.substringBefore(id, "+") : "");
      pending =
          () -> {
            usage.writeTo(job);
            log.add(job, file, line);
          };
    }
  }

  private void flush() {
    pending.run();
    pending = () -> {};
    usage = new StepUsage(notation);
  }

  /** Notes a column that is of no use here. */
  void passOver(String column) {
    unused.add(column);
  }

  private static void requests(Row row, JobRecord job) {
    String line = row.get(SacctColumn.SUBMIT_LINE);
    job.put(JobFields.SUBMIT_LINE, line);
    job.put(JobFields.DEPENDENCY, line.isEmpty() ? "" : SubmitLine.dependency(line));
    job.put(
        JobFields.RESERVATION,
        Values.isNothing(row.get(SacctColumn.RESERVATION)) ? "" : row.get(SacctColumn.RESERVATION));
    String flags = row.get(SacctColumn.FLAGS);
    if (Strings.CI.containsAny(flags, "Sched", "STARTED_ON")) {
      job.put(JobFields.BACKFILLED, Strings.CI.contains(flags, "backfill") ? 1 : 0);
    }
  }

  private static String id(Row row) {
    String id = row.get(SacctColumn.JOB_ID);
    return id.isEmpty() || id.endsWith("+") && id.indexOf('[') < 0
        ? StringUtils.defaultIfEmpty(row.get(SacctColumn.JOB_ID_RAW), id)
        : id;
  }

  private boolean isStep(String id, Row row) {
    return id.indexOf('.') >= 0 && id.indexOf('[') < 0
        || (id.endsWith("+") || id.isEmpty() && hasJobs) && isStepLike(row);
  }

  private static boolean isStepLike(Row row) {
    return row.get(SacctColumn.USER).isEmpty()
        && row.get(SacctColumn.PARTITION).isEmpty()
        && row.get(SacctColumn.TIMELIMIT).isEmpty()
        && row.get(SacctColumn.TIMELIMIT_RAW).isEmpty();
  }

  private void addRange(JobRecord job, String id, LogFile file, long line) {
    Optional<ArrayRange> range =
        ArrayRange.parse(Objects.toString(StringUtils.substringBetween(id, "[", "]"), ""));
    if (range.isEmpty()) {
      file.report(CLIPPED, line);
      job.id = id + " (line " + line + ")";
      log.add(job, file, line);
      return;
    }
    job.put(JobFields.THROTTLE, range.get().throttle());
    for (String task : range.get().tasks()) {
      job.id = StringUtils.substringBefore(id, "[") + task;
      log.add(job, file, line);
    }
  }

  private JobRecord job(Row row, LogFile file, long line) {
    var job = new JobRecord();
    String state = row.get(SacctColumn.STATE);
    job.state =
        states.size() < MAX_CACHED ? states.computeIfAbsent(state, SlurmJobs::state) : state(state);
    if (job.state.isEmpty() && !state.isEmpty()) {
      file.report(ProblemKind.UNKNOWN_STATE, line);
    }
    if (state.equalsIgnoreCase("RESIZING")) {
      file.report(SPLIT_JOB, line);
    }
    if (SubmitLine.hasLeastTime(row.get(SacctColumn.SUBMIT_LINE))) {
      file.report(LEAST_TIME, line);
    }
    times(row, job);
    resources(row, job);
    requests(row, job);
    job.put(JobFields.NAME, row.get(SacctColumn.JOB_NAME));
    job.put(
        JobFields.USER,
        StringUtils.defaultIfEmpty(row.get(SacctColumn.USER), row.get(SacctColumn.UID)));
    job.put(JobFields.GROUP, row.get(SacctColumn.GROUP));
    job.put(JobFields.ACCOUNT, row.get(SacctColumn.ACCOUNT));
    // Slurm's partitions are its queues.
    job.put(JobFields.QUEUE, row.get(SacctColumn.PARTITION));
    job.put(JobFields.PARTITION, row.get(SacctColumn.PARTITION));
    job.put(JobFields.QOS, row.get(SacctColumn.QOS));
    job.put(JobFields.CLUSTER, row.get(SacctColumn.CLUSTER));
    job.put(JobFields.HOSTS, job.start == Values.MISSING ? "" : row.get(SacctColumn.NODE_LIST));
    job.put(
        JobFields.BLOCKER,
        Values.isNothing(row.get(SacctColumn.REASON)) ? "" : row.get(SacctColumn.REASON));
    job.put(JobFields.FEATURES, row.get(SacctColumn.CONSTRAINTS));
    job.put(
        JobFields.EXIT_CODE,
        Values.whole(StringUtils.substringBefore(row.get(SacctColumn.EXIT_CODE), ":")));
    return job;
  }

  private void times(Row row, JobRecord job) {
    job.submit = notation.instant(row.get(SacctColumn.SUBMIT));
    job.eligible = notation.instant(row.get(SacctColumn.ELIGIBLE));
    job.start = notation.instant(row.get(SacctColumn.START));
    job.end =
        job.state.equals(JobFields.RUNNING) || job.state.equals(JobFields.PENDING)
            ? Values.MISSING
            : notation.instant(row.get(SacctColumn.END));
    job.run =
        Values.first(
            notation.number(row.get(SacctColumn.ELAPSED_RAW), Durations.SECOND),
            duration(row.get(SacctColumn.ELAPSED)));
    if (job.run == Values.MISSING && !row.get(SacctColumn.SUSPENDED).isEmpty()) {
      job.run =
          Values.minus(Values.minus(job.end, job.start), duration(row.get(SacctColumn.SUSPENDED)));
    }
    String limit = row.get(SacctColumn.TIMELIMIT);
    // Slurm reads a bare number as minutes.
    job.limit =
        Values.first(
            notation.number(row.get(SacctColumn.TIMELIMIT_RAW), Durations.MINUTE),
            StringUtils.isNumeric(limit)
                ? Values.number(limit, Durations.MINUTE)
                : duration(limit));
    job.cpuTime = Values.unlessZero(duration(row.get(SacctColumn.TOTAL_CPU)));
    if (neverStarted(row, job)) {
      job.start = Values.MISSING;
      job.run = Values.MISSING;
    }
  }

  /** Slurm's two-part durations are always minutes and seconds. */
  private long duration(String text) {
    long clock = Values.clock(text);
    return clock == Values.UNREADABLE ? notation.duration(text, Durations.SECOND) : clock;
  }

  /** A job that is cancelled in the queue can show a start, equal to its end. */
  private static boolean neverStarted(Row row, JobRecord job) {
    if (job.state.equals(JobFields.PENDING)
        || row.get(SacctColumn.NODE_LIST).equalsIgnoreCase("None assigned")) {
      return true;
    }
    boolean instant = Values.first(job.run, Values.minus(job.end, job.start), 0) == 0;
    return instant
        && (job.start == Values.MISSING
            || job.state.equals(JobFields.CANCELLED) && row.get(SacctColumn.NODE_LIST).isEmpty());
  }

  private void resources(Row row, JobRecord job) {
    Tres held = tres(row.get(SacctColumn.ALLOC_TRES));
    Tres asked = tres(row.get(SacctColumn.REQ_TRES));
    job.cores =
        Values.first(
            count(row, SacctColumn.ALLOC_CPUS),
            count(row, SacctColumn.N_CPUS),
            Values.unlessZero(held.cpus()),
            count(row, SacctColumn.REQ_CPUS),
            asked.cpus());
    long nodes =
        Values.first(
            count(row, SacctColumn.ALLOC_NODES),
            count(row, SacctColumn.N_NODES),
            held.nodes(),
            count(row, SacctColumn.REQ_NODES),
            asked.nodes());
    job.put(JobFields.NODES, nodes);
    long least = Values.first(count(row, SacctColumn.REQ_NODES), asked.nodes());
    job.put(JobFields.LEAST_NODES, least > 0 && least < nodes ? least : Values.MISSING);
    job.memory = Values.unlessZero(held.memory());
    if (job.memory == Values.MISSING) {
      job.memory =
          Values.first(memory(row.get(SacctColumn.REQ_MEM), job.cores, nodes), asked.memory());
    }
    gpus(row, job, held, asked, nodes);
    job.put(JobFields.SLICES, Values.first(held.slices(), asked.slices()));
    job.put(JobFields.SHARDS, Values.first(held.shards(), asked.shards()));
    job.put(
        JobFields.ENERGY,
        Values.unlessZero(
            Values.first(
                notation.number(Tres.measured(row.get(SacctColumn.CONSUMED_ENERGY_RAW)), 1),
                held.energy())));
    job.put(
        JobFields.LICENCES,
        StringUtils.defaultIfEmpty(
            row.get(SacctColumn.LICENSES),
            StringUtils.defaultIfEmpty(held.licences(), asked.licences())));
  }

  private static void gpus(Row row, JobRecord job, Tres held, Tres asked, long nodes) {
    Tres gpus = held.gpus() == Values.MISSING ? asked : held;
    String generic =
        row.get(SacctColumn.ALLOC_GRES).isEmpty()
            ? row.get(SacctColumn.REQ_GRES)
            : row.get(SacctColumn.ALLOC_GRES);
    if (gpus.gpus() == Values.MISSING && !generic.isEmpty()) {
      gpus = Tres.generic(generic);
      // A request is per node, and an allocation is the total.
      job.put(
          JobFields.GPUS,
          Values.times(
              gpus.gpus(), row.get(SacctColumn.ALLOC_GRES).isEmpty() ? Values.first(nodes, 1) : 1));
    } else {
      job.put(JobFields.GPUS, gpus.gpus());
    }
    // The type that it got binds it only if it asked for one, or if the log does not say.
    boolean anyType = asked.gpus() > 0 && asked.gpuType().isEmpty();
    job.put(JobFields.GPU_TYPE, anyType ? "" : gpus.gpuType());
  }

  private long count(Row row, SacctColumn column) {
    String text = row.get(column);
    return Values.unlessZero(
        StringUtils.isNumeric(text) ? Values.whole(text) : notation.size(text, 1));
  }

  /** For the whole job, unless the text ends in c (per core) or n (per node). */
  private long memory(String text, long cores, long nodes) {
    if (Strings.CI.endsWith(text, "c")) {
      return Values.times(notation.size(StringUtils.chop(text), Values.MIB), cores);
    }
    return Strings.CI.endsWith(text, "n") && !Values.isNothing(text)
        ? Values.times(notation.size(StringUtils.chop(text), Values.MIB), nodes)
        : notation.size(text, Values.MIB);
  }

  private Tres tres(String text) {
    if (resources.size() > MAX_CACHED) {
      resources.clear();
    }
    return text.isEmpty() ? Tres.NONE : resources.computeIfAbsent(text, Tres::parse);
  }

  void finish() {
    flush();
    if (!unused.isEmpty()) {
      log.describe(Log.UNUSED, String.join(", ", unused));
    }
    if (steps > 0) {
      log.describe("Steps", Unit.count(steps) + ", which are parts of jobs and are not counted");
    }
  }
}
