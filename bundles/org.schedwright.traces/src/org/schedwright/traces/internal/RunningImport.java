package org.schedwright.traces.internal;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.StepFunction;
import org.schedwright.traces.Importer;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.Notation;
import org.schedwright.traces.Problem;
import org.schedwright.traces.ProblemKind;

/** Collects what an importer finds, and makes the log of it. */
final class RunningImport implements LogImport {
  static final String ZONE = "Time zone";
  private static final int MOST_JOINS = 40;
  static final String LOCAL_TIMES = " (assumed for the log's local times)";

  private static final ProblemKind OVERLAP =
      new ProblemKind(
          "in-two-files", "The job is also in another file of this log. It was counted once.");

  private static final ProblemKind REPEAT =
      new ProblemKind(
          "repeated-job", "The same attempt of the job is on another line. It was counted once.");
  private static final ProblemKind STRAY =
      new ProblemKind(
          "not-a-log", "The file is empty, or not in the format of the others. It was skipped.");
  private static final ProblemKind SHARED_IDS =
      new ProblemKind(
          "shared-ids",
          "Rows that ran side by side have one id, as the tasks of an array may. Every row counts as a job.");

  /** What stands in for cores in a log that has none, by preference. */
  private static final List<Field> SIZES = List.of(JobFields.NODES, JobFields.GPUS);

  /** No user sets it. It tells a second reading which of the {@link #SIZES} to take. */
  private static final String COUNTED_IN = "counted in";

  private final LogSource source;
  private final List<Problem> ofWholeFiles = new ArrayList<>();
  private final LogNotation notation;
  private final Attributes attributes = new Attributes();
  private final RecordWriter records;

  private final List<ReportedFile> files = new ArrayList<>();
  private final Optional<ZoneId> chosenZone;
  private final JobTableBuilder columns = new JobTableBuilder();
  private final Map<String, String> facts = new LinkedHashMap<>();

  /** Each row's file and line; kept only where a job can be repeated. */
  private final List<LogFile> rowFiles = new ArrayList<>();

  private final LongStream.Builder rowLines = LongStream.builder();
  private Optional<ZoneId> statedZone = Optional.empty();
  private Path current;
  private long origin;
  private boolean dated = true;
  private int cores;

  /** Whether the rows come from {@link #add}, so that one file can repeat a job. */
  private boolean checked;

  private boolean mayShareIds;

  private JobTable read = new JobTableBuilder().build(LogClock.UNDATED);

  RunningImport(LogSource source, List<Member> members, List<Member> strays, Progress progress) {
    this.source = source;
    chosenZone = source.chosenZone();
    notation =
        new LogNotation(chosenZone.orElse(LogClock.UNDATED.zone()), source.importer().settings());
    Optional<Field> countedIn =
        SIZES.stream()
            .filter(size -> size.id().equals(source.importer().settings().get(COUNTED_IN)))
            .findFirst();
    records = new RecordWriter(columns, notation.dates, countedIn);
    countedIn.ifPresent(size -> noteWhole(members.get(0).name(), countedIn(size)));
    strays.forEach(member -> noteWhole(member.name(), STRAY));
    members.forEach(member -> member.omission().ifPresent(kind -> noteWhole(member.name(), kind)));
    current = members.get(0).file();
    for (Member member : members) {
      int before = files.size();
      files.add(
          new ReportedFile(
              member,
              source.charset(),
              part -> {
                current = member.file();
                progress.report((before + part) / members.size());
              }));
    }
  }

  private void noteWhole(String file, ProblemKind kind) {
    ofWholeFiles.add(new Problem(kind, List.of(new Problem.Place(file, 1, List.of(1L)))));
  }

  private ProblemKind countedIn(Field size) {
    String name = size == JobFields.NODES ? "node" : "GPU";
    facts.put("Counted in", name + "s, in place of cores");
    return new ProblemKind(
        "counted-in-" + size.id(),
        "The log gives no cores, so jobs are counted in "
            + name
            + "s. Wherever a figure says core, read "
            + name
            + ".");
  }

  /** The file being read. */
  Path current() {
    return current;
  }

  @Override
  public List<LogFile> files() {
    return List.copyOf(files);
  }

  @Override
  public JobTableBuilder columns() {
    return columns;
  }

  @Override
  public void add(JobRecord job, LogFile file, long line) {
    checked = true;
    notation.locate(file, line);
    Consumer<ProblemKind> report = kind -> file.report(kind, line);
    if (records.accept(job, report)) {
      records.write(job, addJob(file, line), report);
    }
  }

  @Override
  public void allowSharedIds() {
    mayShareIds = true;
  }

  @Override
  public Notation notation() {
    return notation;
  }

  @Override
  public Field attribute(String label) {
    return attributes.field(label);
  }

  @Override
  public int addJob(LogFile file, long line) {
    if (checked || files.size() > 1) {
      rowFiles.add(file);
      rowLines.add(line);
    }
    return columns.addRow();
  }

  @Override
  public void setZone(ZoneId zone) {
    statedZone = Optional.of(zone);
  }

  @Override
  public void setOrigin(long instant) {
    origin = instant;
  }

  @Override
  public void setUndated() {
    dated = false;
  }

  @Override
  public void setCores(int stated) {
    cores = stated;
  }

  @Override
  public void describe(String label, String text) {
    facts.putIfAbsent(label, text);
  }

  /** Ends the reading. Gives the source to read anew if this reading has proved wrong. */
  Optional<LogSource> endReading() {
    ZoneId zone = chosenZone.or(() -> statedZone).orElse(LogClock.UNDATED.zone());
    String basis = notation.dates.usedZone() ? LOCAL_TIMES : " (assumed)";
    facts.put(
        ZONE,
        dated
            ? zone + (chosenZone.isEmpty() && statedZone.isEmpty() ? basis : "")
            : "none: the log has no dates");
    read =
        attributes.typed(
            columns.build(dated ? new LogClock(zone, origin, true) : LogClock.UNDATED), notation);
    return notation
        .correct(LogNotation::inImport)
        .map(
            settings ->
                new LogSource(
                    source.files(),
                    new PluginConfig(source.importer().id(), settings),
                    source.zone(),
                    source.encoding()))
        .or(this::withOtherSize);
  }

  private Optional<LogSource> withOtherSize() {
    if (!checked
        || read.has(JobFields.CORES)
        || source.importer().settings().containsKey(COUNTED_IN)) {
      return Optional.empty();
    }
    return SIZES.stream()
        .filter(
            size ->
                IntStream.range(0, read.size())
                    .mapToLong(read.longs(size)::get)
                    .anyMatch(count -> count > 0))
        .findFirst()
        .map(size -> source.with(COUNTED_IN, size.id()));
  }

  Log finish(Importer importer) {
    long[] lines = rowLines.build().toArray();
    JobTable jobs =
        withoutRepeats(
            checked && !importer.isListing()
                ? Runaways.ended(
                    read, row -> rowFiles.get(row).report(Runaways.PROBLEM, lines[row]))
                : read,
            lines);
    List<Problem> problems =
        Problem.byKind(
            Stream.concat(files.stream().flatMap(ReportedFile::problems), ofWholeFiles.stream()));
    if (jobs.size() == 0 && !(importer.isListing() && problems.isEmpty())) {
      throw new InputException(
          files.get(0).name()
              + " holds no job that can be read as "
              + importer.id()
              + "."
              + problems.stream()
                  .reduce((one, other) -> other.count() >= one.count() ? other : one)
                  .map(first -> " Line " + first.where(3) + ": " + first.kind().description())
                  .orElse("")
              + (problems.stream().anyMatch(problem -> problem.kind().equals(LineReader.BAD_BYTES))
                  ? LineReader.TRY_UTF_16
                  : ""));
    }
    return new Log(
        importer.id(),
        jobs,
        cores > 0 ? cores : peakUse(jobs),
        cores <= 0,
        Collections.unmodifiableMap(facts),
        problems);
  }

  private boolean isNamed(JobTable jobs, int row) {
    return checked && !jobs.id(row).isEmpty();
  }

  private JobTable withoutRepeats(JobTable jobs, long[] lines) {
    if (rowFiles.size() < jobs.size()) {
      return jobs;
    }
    BitSet inTwoFiles = new BitSet();
    var identity = new JobIdentity(jobs);
    boolean shared = mayShareIds && identity.hasSharedIds();
    identity.findRepeats(
        (row, earlier) -> {
          boolean apart = rowFiles.get(row) != rowFiles.get(earlier);
          if (apart) {
            inTwoFiles.set(row);
            inTwoFiles.set(earlier);
          }
          return shared ? apart && !identity.differ(row, earlier) : apart || isNamed(jobs, row);
        });
    noteJoins(jobs, inTwoFiles);
    identity
        .repeats()
        .forEach(
            row -> rowFiles.get(row).report(inTwoFiles.get(row) ? OVERLAP : REPEAT, lines[row]));
    return shared
        ? withArrays(identity, jobs)
        : identity.distinct(checked ? identity.linked() : jobs);
  }

  private void noteJoins(JobTable jobs, BitSet inTwoFiles) {
    LongColumn submits = jobs.longs(JobFields.SUBMIT);
    Map<LogFile, Long> ends = new HashMap<>();
    inTwoFiles.stream().forEach(row -> ends.put(rowFiles.get(row), Long.MIN_VALUE));
    IntStream.range(0, ends.isEmpty() ? 0 : jobs.size())
        .forEach(
            row ->
                ends.computeIfPresent(
                    rowFiles.get(row), (file, end) -> Math.max(end, submits.get(row))));
    long last = jobs.lastSubmit();
    String joins =
        ends.values().stream()
            .filter(end -> end < last && end != LongColumn.MISSING)
            .sorted()
            .distinct()
            .map(jobs.clock()::format)
            .collect(Collectors.joining(", "));
    // An export for each day has no join worth marking.
    if (!joins.isEmpty() && ends.size() <= MOST_JOINS) {
      facts.put(Log.JOINED, joins);
    }
  }

  private JobTable withArrays(JobIdentity identity, JobTable jobs) {
    noteWhole(files.get(0).name(), SHARED_IDS);
    return identity.distinct(jobs.has(JobFields.ARRAY) ? jobs : jobs.with(identity.arrays()));
  }

  /** Where the log has no waits, jobs are taken to start when submitted. */
  private static int peakUse(JobTable jobs) {
    LongColumn start = jobs.longs(jobs.has(JobFields.START) ? JobFields.START : JobFields.SUBMIT);
    LongColumn run = jobs.longs(JobFields.RUN);
    LongColumn held = jobs.recordedCores();
    int[] rows =
        IntStream.range(0, jobs.size())
            .filter(row -> !start.isMissing(row) && !run.isMissing(row) && !held.isMissing(row))
            .toArray();
    StepFunction use =
        StepFunction.of(
            rows, start::get, row -> start.get(row) + run.get(row), row -> (int) held.get(row));
    return Math.max(1, use.peak(Long.MIN_VALUE, Long.MAX_VALUE));
  }
}
