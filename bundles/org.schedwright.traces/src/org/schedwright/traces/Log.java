package org.schedwright.traces;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Gaps;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * An imported log and its report.
 *
 * @param cores the machine's size
 * @param coresGuessed true if the log does not state the size, so that it is the peak recorded use
 * @param facts label and text, in the order for reading
 */
public record Log(
    String format,
    JobTable jobs,
    int cores,
    boolean coresGuessed,
    Map<String, String> facts,
    List<Problem> problems) {
  /**
   * The label of the fact that lists, with commas between them, the columns that were passed over.
   */
  public static final String UNUSED = "Columns not used";

  /** The label of the fact that lists where exports which share jobs were joined. */
  public static final String JOINED = "Joined at";

  /** The last submission of each export that the next one overlaps. */
  public List<Long> joins() {
    return Setting.names(facts.getOrDefault(JOINED, "")).stream().map(jobs.clock()::parse).toList();
  }

  /** The jobs that ran. */
  public int started() {
    LongColumn run = jobs.longs(JobFields.RUN);
    LongColumn start = jobs.longs(JobFields.START);
    return (int)
        IntStream.range(0, jobs.size())
            .filter(row -> !run.isMissing(row) || !start.isMissing(row))
            .count();
  }

  public long coreSeconds() {
    LongColumn run = jobs.longs(JobFields.RUN);
    LongColumn held = jobs.recordedCores();
    return Math.round(
        ranRows()
                .filter(row -> !held.isMissing(row))
                .mapToDouble(row -> held.number(row) * run.get(row))
                .sum()
            / Durations.SECOND);
  }

  public int users() {
    TextColumn users = jobs.texts(JobFields.USER);
    var seen = new BitSet();
    IntStream.range(0, jobs.size())
        .filter(row -> !users.isMissing(row))
        .forEach(row -> seen.set(users.code(row)));
    return seen.cardinality();
  }

  /** What the log holds, as label and text for people. */
  public Map<String, String> summary() {
    Map<String, String> summary = new LinkedHashMap<>();
    summary.put("Format", format);
    summary.put("Jobs", Unit.count(jobs.size()));
    summary.put("Started", Unit.count(started()));
    summary.put("Users", Unit.count(users()));
    summary.put("Core-hours", Unit.NUMBER.format(coreSeconds() / 3600.0, jobs.clock()));
    summary.put(
        "Cores", Unit.count(cores) + (coresGuessed ? " (a guess: the peak recorded use)" : ""));
    LongColumn submit = jobs.longs(JobFields.SUBMIT);
    IntStream.range(0, jobs.size())
        .filter(row -> !submit.isMissing(row))
        .mapToLong(submit::get)
        .max()
        .ifPresent(
            last ->
                summary.put(
                    "Submitted",
                    jobs.clock().format(jobs.firstSubmit()) + " to " + jobs.clock().format(last)));
    for (Span gap : Gaps.of(Gaps.mark(jobs))) {
      summary.merge("Gap, left out of rates", gap.format(jobs.clock()), (a, b) -> a + "; " + b);
    }
    summary.putAll(facts);
    return summary;
  }

  private IntStream ranRows() {
    LongColumn run = jobs.longs(JobFields.RUN);
    return IntStream.range(0, jobs.size()).filter(row -> !run.isMissing(row));
  }

  public boolean hasProblemsInSeveralFiles() {
    List<String> files =
        problems.stream()
            .flatMap(problem -> problem.places().stream())
            .map(Problem.Place::file)
            .distinct()
            .toList();
    return files.size() > 1 || files.stream().anyMatch(file -> file.contains("/"));
  }

  /** True if the log's times are local, and nobody has said where. */
  public boolean assumesZone() {
    return facts.getOrDefault("Time zone", "").endsWith("local times)");
  }

  /** True if the log has dates, and neither it nor the user has named their zone. */
  public boolean lacksZone() {
    return facts.getOrDefault("Time zone", "").contains("(assumed");
  }

  /** "core", or "node" or "GPU" if the log gives no cores. */
  public String countedIn() {
    return facts.getOrDefault("Counted in", "core").replaceFirst("s,.*", "");
  }
}
