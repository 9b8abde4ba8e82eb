package org.schedwright.model.table;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The columns of a job table that the product understands. An importer fills those it can, and may
 * add its own.
 */
public final class JobFields {
  public static final Field NUMBER =
      new Field("number", "Number", Unit.IDENTIFIER, "The job's id, where that is a plain number.");
  public static final Field ID =
      new Field("id", "Id", Unit.TEXT, "The job's id, where that is not a plain number.");
  public static final Field NAME =
      new Field("name", "Name", Unit.TEXT, "The name that the user gave the job.");
  public static final Field SUBMIT =
      new Field("submit", "Submitted", Unit.INSTANT, "When the job was submitted.");
  public static final Field ELIGIBLE =
      new Field(
          "eligible",
          "Eligible",
          Unit.INSTANT,
          "When the job could first have run, if later than its submission.");
  public static final Field START =
      new Field(
          "recordedStart", "Recorded start", Unit.INSTANT, "When the job started, by the log.");
  public static final Field END =
      new Field(
          "recordedEnd",
          "Recorded end",
          Unit.INSTANT,
          "When the job left, if not at its start plus its run time.");
  public static final Field RUN =
      new Field(
          "recordedRun",
          "Recorded run time",
          Unit.DURATION,
          "How long the job ran, by the log. Missing if it never started.");
  public static final Field LIMIT =
      new Field("limit", "Time limit", Unit.DURATION, "The run time that the user asked for.");
  public static final Field CORES =
      new Field("cores", "Cores", Unit.COUNT, "The cores that the job holds in a replay.");
  public static final Field ALLOCATED =
      new Field(
          "allocatedCores",
          "Allocated cores",
          Unit.COUNT,
          "The cores that the job held, by the log.");
  public static final Field CPU_TIME =
      new Field("cpuTime", "CPU time", Unit.DURATION, "Processor time used, per core.");
  public static final Field MEMORY =
      new Field("memory", "Requested memory", Unit.BYTES, "Memory asked for, per core.");
  public static final Field USED_MEMORY =
      new Field("usedMemory", "Used memory", Unit.BYTES, "Memory used, per core.");
  public static final Field STATE =
      new Field("recordedState", "Recorded state", Unit.TEXT, "How the job ended, by the log.");
  public static final Field USER = new Field("user", "User", Unit.TEXT, "Who submitted the job.");
  public static final Field GROUP = new Field("group", "Group", Unit.TEXT, "The user's group.");
  public static final Field EXECUTABLE =
      new Field("executable", "Executable", Unit.TEXT, "The program that ran.");
  public static final Field QUEUE =
      new Field("queue", "Queue", Unit.TEXT, "The queue that the job was submitted to.");
  public static final Field PARTITION =
      new Field(
          "partition", "Partition", Unit.TEXT, "The part of the machine that the job ran on.");
  public static final Field PRECEDING =
      new Field("precedingJob", "Preceding job", Unit.IDENTIFIER, "The job that had to end first.");
  public static final Field THINK_TIME =
      new Field(
          "thinkTime",
          "Think time",
          Unit.DURATION,
          "From the end of the preceding job to this submission.");

  public static final Field HELD =
      new Field(
          "held",
          "Held",
          Unit.DURATION,
          "From submission to becoming eligible. It is no part of the wait.");
  public static final Field NODES =
      new Field("nodes", "Nodes", Unit.COUNT, "The nodes that the job spans.");
  public static final Field LEAST_NODES =
      new Field(
          "leastNodes",
          "Least nodes",
          Unit.COUNT,
          "The nodes that the job asked for, if the scheduler spread it over more.");
  public static final Field GPUS =
      new Field("gpus", "GPUs", Unit.COUNT, "The GPUs that the job holds, on all nodes together.");
  public static final Field GPU_TYPE =
      new Field("gpuType", "GPU type", Unit.TEXT, "The kind of GPU, where the log names one.");
  public static final Field FEATURES =
      new Field("features", "Features", Unit.TEXT, "The node features that the job asked for.");
  public static final Field ACCOUNT =
      new Field(
          "account", "Account", Unit.TEXT, "The account, project or virtual organisation charged.");
  public static final Field QOS =
      new Field("qos", "QOS", Unit.TEXT, "The job's quality of service.");
  public static final Field CLUSTER =
      new Field("cluster", "Cluster", Unit.TEXT, "The cluster or server that gave the job its id.");
  public static final Field SITE =
      new Field("site", "Site", Unit.TEXT, "The grid site that the job was sent to.");
  public static final Field ARRAY =
      new Field("array", "Array", Unit.TEXT, "The array or batch that the job is a task of.");
  public static final Field THROTTLE =
      new Field(
          "throttle",
          "Throttle",
          Unit.COUNT,
          "The most tasks of the job's array that may run at once.");
  public static final Field HOSTS =
      new Field(
          "nodeList",
          "Recorded nodes",
          Unit.TEXT,
          "The nodes that the job ran on by the log, such as n[1-4].");
  public static final Field BLOCKER =
      new Field(
          "recordedReason",
          "Recorded reason",
          Unit.TEXT,
          "What last held the job back by the log, other than priority and resources.");

  public static final Field LISTED_REASON =
      new Field(
          "listedReason",
          "Listed reason",
          Unit.TEXT,
          "Why the job waits now, by a listing of the queue.");

  public static final Field LISTED_PRIORITY =
      new Field(
          "listedPriority",
          "Listed priority",
          Unit.NUMBER,
          "The job's priority now, by a listing of the queue.");

  public static final Field RESERVATION =
      new Field(
          "reservation",
          "Reservation",
          Unit.TEXT,
          "The reservation that the job was submitted to.");
  public static final Field DEPENDENCY =
      new Field(
          "dependency",
          "Dependency",
          Unit.TEXT,
          "The jobs that it waits for, as Slurm writes them, such as afterok:801.");
  public static final Field LAG =
      new Field(
          "dependencyLag",
          "Lag",
          Unit.DURATION,
          "From the end of the jobs that it waits for to its becoming eligible.");
  public static final Field WHOLE_JOB =
      new Field(
          "componentOf",
          "Component of",
          Unit.TEXT,
          "The heterogeneous job whose components all start together.");
  public static final Field LICENCES =
      new Field(
          "licences", "Licences", Unit.TEXT, "The licences that the job holds, such as solver:2.");
  public static final Field SLICES =
      new Field(
          "gpuSlices",
          "GPU slices",
          Unit.COUNT,
          "The sevenths of a GPU that its MIG instances come to.");
  public static final Field SHARDS =
      new Field(
          "gpuShards", "GPU shards", Unit.COUNT, "The shards of shared GPUs that the job holds.");
  public static final Field GPU_USE =
      new Field("gpuUse", "GPU use (%)", Unit.COUNT, "How busy its GPUs were, on average.");

  public static final Field GPU_USE_IS_PEAK =
      new Field(
          "gpuUseIsPeak",
          "GPU use is a peak",
          Unit.FLAG,
          "Whether the log has only the highest use of its GPUs, so that their mean use is at most that.");

  public static final Field ENERGY =
      new Field(
          "recordedEnergy",
          "Recorded energy (J)",
          Unit.NUMBER,
          "What its nodes drew while it ran, by the log.");
  public static final Field BACKFILLED =
      new Field(
          "recordedBackfill",
          "Recorded backfill",
          Unit.FLAG,
          "Whether the backfill scheduler started it, by the log.");
  public static final Field SUBMIT_LINE =
      new Field("submitLine", "Submit line", Unit.TEXT, "The command with which it was submitted.");
  public static final Field DEADLINE =
      new Field("deadline", "Deadline", Unit.INSTANT, "When the job should have ended.");
  public static final Field EXIT_CODE =
      new Field("exitCode", "Exit code", Unit.IDENTIFIER, "The status that the job ended with.");

  /**
   * Identifies a job across workloads made from one log: the log in the high half, its row in the
   * low.
   */
  public static final Field KEY =
      new Field("(key)", "Key", Unit.IDENTIFIER, "The log and row that the job came from.");

  /** On a job that was running or waiting when the replay's window opened: that instant. */
  public static final Field CARRIED =
      new Field(
          "carriedInto",
          "Carried into",
          Unit.INSTANT,
          "When the time window opened, for a job that was already there.");

  /** On a job that its user cancelled while it waited: that instant. */
  public static final Field WITHDRAWN =
      new Field(
          "withdrawn",
          "Withdrawn",
          Unit.INSTANT,
          "When its user cancelled the job, which by the log had not started.");

  /** On a job from before the date at which its log was exported: that date. */
  public static final Field COVERED =
      new Field("coveredFrom", "Covered from", Unit.INSTANT, "From when the log has every job.");

  /** In a log that has gaps: the stretch between them that the job is from, counted from 0. */
  public static final Field STRETCH =
      new Field(
          "stretch", "Stretch", Unit.IDENTIFIER, "Which part of a log with gaps the job is from.");

  /** Where a transform has tightened time limits. */
  public static final Field DUE =
      new Field(
          "uncutRun",
          "Uncut run time",
          Unit.DURATION,
          "How long the job would have run under its own time limit.");

  /** Where a transform has split jobs. The pieces of a job are rows that follow each other. */
  public static final Field PIECE =
      new Field(
          "link",
          "Link",
          Unit.IDENTIFIER,
          "Its place in the chain that a long job was split into, from 1.");

  /** What a job uses up as it runs. A transform that changes a run time scales these with it. */
  public static final List<Field> CONSUMED = List.of(CPU_TIME, ENERGY);

  /** Values of {@link #STATE}. */
  public static final String COMPLETED = "completed";

  public static final String FAILED = "failed";
  public static final String CANCELLED = "cancelled";
  public static final String TIMED_OUT = "timed out";
  public static final String REQUEUED = "requeued";
  public static final String RUNNING = "running";
  public static final String PENDING = "pending";

  private static final String ENTERED = "entered";

  private static final Set<String> HINDSIGHT =
      Stream.of(
              START,
              END,
              RUN,
              ALLOCATED,
              CPU_TIME,
              USED_MEMORY,
              STATE,
              EXIT_CODE,
              HOSTS,
              BLOCKER,
              GPU_USE,
              GPU_USE_IS_PEAK,
              ENERGY,
              BACKFILLED,
              LAG,
              WITHDRAWN,
              DUE,
              COVERED,
              STRETCH)
          .map(Field::id)
          .collect(Collectors.toSet());

  private JobFields() {}

  /** True for what is known only once a job has run, which no policy or predictor may see. */
  public static boolean isHindsight(Field field) {
    return HINDSIGHT.contains(field.id()) || field.id().startsWith(ENTERED);
  }

  /** When a grid job entered a state of its life cycle, such as "Waiting". */
  public static Field entered(String state) {
    return new Field(
        ENTERED + state,
        "Entered " + state,
        Unit.INSTANT,
        "When the job entered the state " + state + ", by the log.");
  }
}
