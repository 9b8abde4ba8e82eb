package org.schedwright.traces.table.internal;

import java.io.IOException;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.TableRows;
import org.schedwright.traces.Values;

/** Makes jobs of a table's rows. */
final class TableJobs {
  static final Setting<String> DURATIONS =
      Setting.choice(
              "durations",
              "Unit of durations",
              List.of("seconds", "minutes", "hours", "days", "milliseconds"))
          .help("For a plain number, unless its column's name ends in a unit.");
  static final Setting<String> TIMES =
      Setting.choice("times", "Times as numbers", List.of("auto", "seconds", "spreadsheet days"))
          .help(
              "Whether a time such as 45321.5 counts seconds from the log's start, or days as"
                  + " spreadsheets do. Unix times are known by their size.");

  private static final ProblemKind NO_JOB =
      new ProblemKind(
          "not-a-job",
          "The row has no job id and no submit time, as a total or a remark has none. It was"
              + " skipped.");
  private static final Map<String, String> STATES = new LinkedHashMap<>();
  private static final LocalDateTime SPREADSHEET_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);

  /** The days of 1990 and 2050, as spreadsheets count. */
  private static final long FIRST_SERIAL = 32_874;

  private static final long LAST_SERIAL = 54_789;

  static {
    STATES.put(".*(timeout|timedout|walltime).*|to", JobFields.TIMED_OUT);
    STATES.put("complete.*|done|success.*|finished|ok|pass|cd|1", JobFields.COMPLETED);
    STATES.put(".*fail.*|error|exit|outofmemory|oom|f|0", JobFields.FAILED);
    STATES.put("cancel.*|killed|aborted|removed|deleted|rejected|ca|5", JobFields.CANCELLED);
    STATES.put("requeued|preempted", JobFields.REQUEUED);
    STATES.put("running|suspended|r", JobFields.RUNNING);
    STATES.put("pending|queued|waiting|held|pd", JobFields.PENDING);
  }

  private final LogImport log;
  private final Notation notation;
  private final long durationUnit;
  private final String numericTimes;
  private final Map<String, String> states = new HashMap<>();
  private boolean dated;
  private boolean elapsed;
  private boolean allSerials = true;
  private String fractional = "";
  private long machine;

  TableJobs(LogImport log, Settings settings) {
    this.log = log;
    notation = log.notation();
    durationUnit = Heading.durationUnit(settings.get(DURATIONS));
    numericTimes = settings.get(TIMES);
  }

  void read(LogFile file, TableLayout layout, Mapping mapping) throws IOException {
    Map<Integer, Field> extras = new LinkedHashMap<>();
    for (int column : mapping.extras()) {
      extras.put(
          column,
          log.attribute(
              StringUtils.defaultIfEmpty(layout.names().get(column), "Column " + (column + 1))));
    }
    try (var rows = new TableRows(file, layout)) {
      for (String[] next = rows.nextWhole(); next.length > 0; next = rows.nextWhole()) {
        String[] cells = next;
        if (mapping.cell(Role.SUBMIT, cells).isEmpty()
            && !StringUtils.containsAny(mapping.cell(Role.JOB, cells), "0123456789")) {
          file.report(NO_JOB, rows.line());
          continue;
        }
        JobRecord job = job(mapping, cells);
        if (job.state.isEmpty() && !Values.isNothing(mapping.cell(Role.STATE, cells))) {
          file.report(ProblemKind.UNKNOWN_STATE, rows.line());
        }
        extras.forEach((column, field) -> job.put(field, text(cells[column])));
        log.add(job, file, rows.line());
      }
    }
  }

  /** Takes off the apostrophe that keeps a spreadsheet from running a text as a formula. */
  private static String text(String cell) {
    return cell.startsWith("'") && cell.matches("(?s)'\\s*[-=+@].*") ? cell.substring(1) : cell;
  }

  private JobRecord job(Mapping mapping, String[] cells) {
    ToLongFunction<Role> instant =
        role -> instant(mapping.cell(role, cells), mapping.heading(role));
    ToLongFunction<Role> duration =
        role ->
            notation.duration(
                mapping.cell(role, cells), mapping.heading(role).durationUnit(durationUnit));
    ToLongFunction<Role> count = role -> notation.number(mapping.cell(role, cells), 1);
    ToLongFunction<Role> size =
        role -> notation.size(mapping.cell(role, cells), mapping.heading(role).sizeUnit());
    var job = new JobRecord();
    job.id = text(mapping.cell(Role.JOB, cells));
    job.submit = instant.applyAsLong(Role.SUBMIT);
    job.eligible = instant.applyAsLong(Role.ELIGIBLE);
    job.start =
        mapping.has(Role.START)
            ? instant.applyAsLong(Role.START)
            : Values.plus(Values.first(job.eligible, job.submit), duration.applyAsLong(Role.WAIT));
    job.end = instant.applyAsLong(Role.END);
    job.run = duration.applyAsLong(Role.RUN);
    if (!mapping.has(Role.START) && !mapping.has(Role.WAIT)) {
      job.start = Values.minus(job.end, job.run);
    }
    job.limit = duration.applyAsLong(Role.LIMIT);
    job.cores = count.applyAsLong(Role.CORES);
    job.allocatedCores = count.applyAsLong(Role.ALLOCATED);
    job.memory =
        Values.first(
            size.applyAsLong(Role.MEMORY),
            Values.times(size.applyAsLong(Role.MEMORY_PER_CORE), job.cores));
    job.usedMemory = Values.times(size.applyAsLong(Role.USED_MEMORY), job.cores);
    job.cpuTime = Values.times(duration.applyAsLong(Role.CPU_TIME), job.cores);
    job.state = states.computeIfAbsent(mapping.cell(Role.STATE, cells), TableJobs::state);
    mapping
        .roles()
        .forEach(
            role -> role.text.ifPresent(field -> job.put(field, text(mapping.cell(role, cells)))));
    job.put(JobFields.NODES, count.applyAsLong(Role.NODES));
    job.put(JobFields.LEAST_NODES, count.applyAsLong(Role.LEAST_NODES));
    job.put(JobFields.GPUS, count.applyAsLong(Role.GPUS));
    job.put(JobFields.DEADLINE, instant.applyAsLong(Role.DEADLINE));
    job.put(JobFields.THROTTLE, count.applyAsLong(Role.THROTTLE));
    job.put(
        JobFields.EXIT_CODE,
        Values.whole(StringUtils.substringBefore(mapping.cell(Role.EXIT_CODE, cells), ":")));
    machine = Math.max(machine, count.applyAsLong(Role.MACHINE));
    return job;
  }

  private static String state(String text) {
    String key = text.startsWith("-") ? "" : TableLayout.key(text);
    return STATES.entrySet().stream()
        .filter(state -> key.matches(state.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }

  private long instant(String text, Heading heading) {
    long number =
        text.indexOf(':') < 0 && !text.matches("\\d+\\.\\d+\\.\\d+")
            ? notation.number(text, heading.durationUnit(Durations.SECOND))
            : Values.UNREADABLE;
    if (Values.isKnown(number) && numericTimes.equals("spreadsheet days")) {
      dated = true;
      return number > LAST_SERIAL * 10 * Durations.SECOND
          ? Values.UNREADABLE
          : notation.instant(
              SPREADSHEET_ZERO
                  .plusSeconds(Math.round(notation.number(text, Durations.DAY) / 1000.0))
                  .toString());
    }
    // Below ten years a number counts from the log's start, and above it from 1970.
    if (Values.isKnown(number) && number < 3653 * Durations.DAY) {
      return elapsed(number, text);
    }
    return date(text, heading);
  }

  private long date(String text, Heading heading) {
    long instant =
        notation.instant(
            heading.unit().equals("utc") && text.matches(".*:\\d\\d") && !text.contains("+")
                ? text + "Z"
                : text);
    dated |= Values.isKnown(instant);
    return instant;
  }

  private long elapsed(long millis, String text) {
    if (dated) {
      // Among dates, 0 stands for "never".
      return millis == 0 ? Values.MISSING : Values.UNREADABLE;
    }
    elapsed |= millis != 0;
    allSerials &=
        millis >= FIRST_SERIAL * Durations.SECOND && millis <= LAST_SERIAL * Durations.SECOND;
    fractional = StringUtils.isNumeric(text) ? fractional : text;
    return millis;
  }

  void finish() {
    if (dated && elapsed) {
      throw new InputException(
          "The table gives some times as dates and others as seconds from its start, so they cannot"
              + " share a clock.");
    }
    if (elapsed && allSerials && !fractional.isEmpty() && numericTimes.equals("auto")) {
      throw new InputException(
          "Times such as "
              + fractional
              + " could be seconds, or dates as a spreadsheet counts them. Choose under \""
              + TIMES.label()
              + "\" in the import wizard, or add --set 'workload.source.times=spreadsheet days' (or"
              + " seconds).");
    }
    if (!dated) {
      log.setUndated();
    }
    log.setCores(machine > 1_000_000_000 ? 0 : (int) machine);
  }
}
