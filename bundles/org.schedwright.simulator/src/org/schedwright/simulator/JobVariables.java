package org.schedwright.simulator;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;

/** What a formula may ask about a job. Durations are seconds. */
public final class JobVariables {
  private static final List<Field> TEXTS =
      List.of(
          JobFields.USER,
          JobFields.GROUP,
          JobFields.ACCOUNT,
          JobFields.QUEUE,
          JobFields.PARTITION,
          JobFields.QOS,
          JobFields.EXECUTABLE);
  private static final double GIB = 1 << 30;

  /** Begins the id of one of the log's own columns, as a formula asks for it. */
  private static final String COLUMN = "column:";

  /** Those that do not change while the job waits. */
  public static final List<Field> FIXED =
      Stream.concat(
              Stream.of(
                  new Field("cores", "Cores", Unit.COUNT, "The cores that the job asks for."),
                  new Field(
                      "limit",
                      "Time limit",
                      Unit.DURATION,
                      "Its time limit or, with none, its expected run."),
                  new Field(
                      "nodes",
                      "Nodes",
                      Unit.COUNT,
                      "The nodes that it spans by the log, or else 1."),
                  new Field(
                      "memory",
                      "Memory (GiB)",
                      Unit.NUMBER,
                      "The memory that it asks for in all, in GiB, or else 0."),
                  new Field("gpus", "GPUs", Unit.COUNT, "The GPUs that it asks for."),
                  new Field(
                      "submit",
                      "Submitted after",
                      Unit.DURATION,
                      "From the log's first submission to its own, and at least one second.")),
              TEXTS.stream())
          .toList();

  public static final List<Field> ALL =
      Stream.concat(
              Stream.of(
                  new Field("wait", "Wait", Unit.DURATION, "How long the job has waited so far."),
                  new Field(
                      "expected",
                      "Expected run",
                      Unit.DURATION,
                      "The run time that the scheduler plans with."),
                  new Field(
                      "slack",
                      "Slack",
                      Unit.DURATION,
                      "How much longer it can wait and still meet its deadline. Endless without"
                          + " one.")),
              FIXED.stream())
          .toList();

  /** The state of a site, which only its own steps can see. */
  public static final List<Field> OF_SITE =
      List.of(
          new Field("freeCores", "Free cores", Unit.COUNT, "The cores that no job holds."),
          new Field("queueLength", "Queue length", Unit.COUNT, "How many jobs wait."),
          new Field("userJobs", "User's jobs", Unit.COUNT, "How many jobs of the same user run."),
          new Field("userCores", "User's cores", Unit.COUNT, "The cores that those jobs hold."),
          new Field("hour", "Hour", Unit.COUNT, "The hour of the day at the site, from 0 to 23."),
          new Field("weekday", "Weekday", Unit.COUNT, "From 1 on Monday to 7 on Sunday."));

  private final RunContext context;
  private final JobFacts jobs;
  private final IntToLongFunction expected;

  public JobVariables(Site site) {
    this(site, site.jobs()::expected);
  }

  /** Away from a site, a job is expected to run for what it asked. */
  public JobVariables(RunContext context) {
    this(context, job -> Math.max(0, context.jobs().requestedTime(job)));
  }

  private JobVariables(RunContext context, IntToLongFunction expected) {
    this.context = context;
    jobs = context.jobs();
    this.expected = expected;
  }

  public IntToDoubleFunction number(String id) {
    return switch (id) {
      case "wait" -> job -> seconds(context.now() - jobs.arrival(job));
      case "expected" -> job -> seconds(expected.applyAsLong(job));
      case "limit" ->
          job ->
              seconds(
                  jobs.requestedTime(job) == LongColumn.MISSING
                      ? expected.applyAsLong(job)
                      : jobs.requestedTime(job));
      case "slack" -> slack(jobs.numbers(JobFields.DEADLINE, Double.POSITIVE_INFINITY));
      case "submit" -> since(jobs.instant("0 s", 0));
      case "cores" -> jobs::cores;
      case "nodes" -> jobs.numbers(JobFields.NODES, 1);
      case "gpus" -> jobs.numbers(JobFields.GPUS, 0);
      case "memory" -> memory(jobs.numbers(JobFields.MEMORY, 0));
      default -> id.startsWith(COLUMN) ? ofLog(column(id, false)) : ofSite((Site) context, id);
    };
  }

  private IntToDoubleFunction ofLog(Field column) {
    IntToDoubleFunction numbers = jobs.numbers(column);
    return column.unit() == Unit.DURATION || column.unit() == Unit.INSTANT
        ? job -> seconds(numbers.applyAsDouble(job))
        : numbers;
  }

  private Field column(String id, boolean text) {
    String name = id.substring(COLUMN.length());
    Field field =
        jobs.fields().stream()
            .filter(
                known -> known.id().equalsIgnoreCase(name) || known.label().equalsIgnoreCase(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "The log has no column “"
                            + name
                            + "” that is known before a job starts. It has: "
                            + jobs.fields().stream()
                                .map(Field::id)
                                .collect(Collectors.joining(", "))
                            + "."));
    if (field.unit() == Unit.TEXT != text) {
      throw new InputException(
          "The column “"
              + name
              + "” holds "
              + (text
                  ? "numbers, which cannot be compared with text."
                  : "text. Compare it with text in quotes."));
    }
    return field;
  }

  private IntToDoubleFunction ofSite(Site site, String id) {
    return switch (id) {
      case "freeCores" -> job -> site.freeCores();
      case "queueLength" -> job -> site.queue().size();
      case "userJobs" -> ofUser(site, job -> 1);
      case "userCores" -> ofUser(site, jobs::cores);
      case "hour" -> job -> jobs.clock().local(site.now()).getHour();
      case "weekday" -> job -> jobs.clock().local(site.now()).getDayOfWeek().getValue();
      default -> throw new IllegalArgumentException(id + " is no numeric variable");
    };
  }

  /** A sum over the running jobs of a job's user. */
  private IntToDoubleFunction ofUser(Site site, IntUnaryOperator amount) {
    IntUnaryOperator users = jobs.codes(JobFields.USER);
    long[] sums = new long[jobs.names(JobFields.USER).size() + 1];
    site.onStart(job -> sums[users.applyAsInt(job) + 1] += amount.applyAsInt(job));
    site.onEnd(job -> sums[users.applyAsInt(job) + 1] -= amount.applyAsInt(job));
    return job -> sums[users.applyAsInt(job) + 1];
  }

  /** For messages, such as "job 17 at 2025-03-04 08:00:00". */
  public String name(int job) {
    return "job " + jobs.id(job) + " at " + jobs.clock().format(context.now());
  }

  /** Empty where the log has no name. */
  public IntFunction<String> text(String id) {
    return jobs.texts(
        id.startsWith(COLUMN)
            ? column(id, true)
            : TEXTS.stream().filter(field -> field.id().equals(id)).findFirst().orElseThrow());
  }

  private IntToDoubleFunction slack(IntToDoubleFunction deadline) {
    return job -> seconds(deadline.applyAsDouble(job) - context.now() - expected.applyAsLong(job));
  }

  private IntToDoubleFunction memory(IntToDoubleFunction perCore) {
    return job -> perCore.applyAsDouble(job) * jobs.cores(job) / GIB;
  }

  private static double seconds(double millis) {
    return millis / Durations.SECOND;
  }

  private IntToDoubleFunction since(long first) {
    return job -> Math.max(1, seconds(jobs.arrival(job) - first));
  }
}
