package org.schedwright.traces.grid.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.TableRows;
import org.schedwright.traces.Values;

/** Reads DIRAC's job attributes and state logs as its commands print them, and its Jobs table. */
public final class DiracImporter extends AbstractPlugin implements Importer {
  private static final ProblemKind UNMATCHED =
      new ProblemKind(
          "unmatched-state-log",
          "Several jobs were submitted in the same second, so it is unclear whose state log this"
              + " is. It was left out.");
  private static final Pattern ATTRIBUTE =
      Pattern.compile(
          "u?'(\\w+)':\\s*(?:u?'([^']*)'|u?\"([^\"]*)\"|datetime\\.datetime\\(([\\d,"
              + " ]+)\\)|([^,}\\s]+))");
  private static final Pattern LOG_HEADER =
      Pattern.compile(
          "(?i)\\s*(Source\\s+)?Status\\s+MinorStatus\\s+ApplicationStatus\\s+(Status|Date)Time\\s*");

  public DiracImporter() {
    super(
        "dirac",
        "DIRAC",
        "The output of dirac-wms-job-attributes and dirac-wms-job-logging-info, or a table of"
            + " DIRAC's Jobs. A job has one core unless it says more.",
        Notation.DATES,
        Notation.DECIMALS);
  }

  private static Optional<TableLayout> table(List<String> lines) {
    return TableLayout.find(
        lines,
        header ->
            header.keys().containsAll(List.of("jobid", "submissiontime"))
                    && header.keys().stream()
                        .anyMatch(key -> key.matches("startexectime|minorstatus|ownergroup"))
                ? 1
                : 0);
  }

  @Override
  public double confidence(List<String> lines) {
    return table(lines).isPresent()
            || lines.stream()
                .anyMatch(
                    line ->
                        line.contains("'SubmissionTime':") || LOG_HEADER.matcher(line).matches())
        ? 0.97
        : 0;
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    List<DiracJob> printed = new ArrayList<>();
    for (LogFile file : log.files()) {
      Optional<TableLayout> layout = table(file.head());
      if (layout.isPresent()) {
        readTable(file, layout.get(), log);
      } else {
        file.forEachLine(
            (text, line) -> readPrinted(text, new DiracJob(file, line), printed, log.notation()));
      }
    }
    // A state log names no job, so it goes with the attributes that alone have its submission time.
    Map<Long, List<DiracJob>> bySubmission =
        printed.stream()
            .collect(
                Collectors.groupingBy(
                    job -> job.submitted(log.notation()), LinkedHashMap::new, Collectors.toList()));
    bySubmission.values().forEach(jobs -> join(jobs).forEach(job -> job.addTo(log)));
  }

  private static List<DiracJob> join(List<DiracJob> jobs) {
    List<DiracJob> described = jobs.stream().filter(job -> job.changes.isEmpty()).toList();
    List<DiracJob> logged = jobs.stream().filter(job -> !job.changes.isEmpty()).toList();
    if (described.size() == 1 && logged.size() == 1) {
      described.get(0).changes.addAll(logged.get(0).changes);
    } else if (!described.isEmpty()) {
      logged.forEach(job -> job.file.report(UNMATCHED, job.line));
    }
    return described.isEmpty() ? logged : described;
  }

  private static void readTable(LogFile file, TableLayout layout, LogImport log)
      throws IOException {
    try (var rows = new TableRows(file, layout)) {
      for (String[] cells = rows.nextWhole(); cells.length > 0; cells = rows.nextWhole()) {
        var job = new DiracJob(file, rows.line());
        for (int column = 0; column < layout.names().size(); column++) {
          job.attributes.put(layout.names().get(column), cells[column]);
        }
        job.addTo(log);
      }
    }
  }

  /** A brace or a header begins the fresh job. Other lines add to the last one. */
  private static void readPrinted(
      String text, DiracJob fresh, List<DiracJob> jobs, Notation notation) {
    boolean header = LOG_HEADER.matcher(text).matches();
    if (header || text.stripLeading().startsWith("{")) {
      jobs.add(fresh);
    }
    if (header || text.matches("[-=\\s]*")) {
      return;
    }
    boolean read =
        !jobs.isEmpty()
            && (readAttributes(text, jobs.get(jobs.size() - 1))
                || readChange(text, jobs.get(jobs.size() - 1), notation));
    if (!read) {
      fresh.file.report(ProblemKind.DAMAGED, fresh.line);
    }
  }

  private static boolean readAttributes(String text, DiracJob job) {
    List<MatchResult> pairs = ATTRIBUTE.matcher(text).results().toList();
    pairs.forEach(
        pair ->
            job.attributes.put(
                pair.group(1),
                pair.group(4) == null
                    ? ObjectUtils.firstNonNull(pair.group(2), pair.group(3), pair.group(5))
                    : pythonDate(pair.group(4))));
    return !pairs.isEmpty();
  }

  /** Python leaves out the seconds when they are 0. */
  private static String pythonDate(String arguments) {
    Object[] parts =
        Arrays.stream(StringUtils.split(arguments + ",0,0,0,0,0,0", ", "))
            .map(part -> StringUtils.leftPad(part, 2, '0'))
            .toArray();
    return "%s-%s-%s %s:%s:%s".formatted(parts);
  }

  /**
   * Values hold single blanks, so two or more set the columns apart. The first may be the source.
   */
  private static boolean readChange(String text, DiracJob job, Notation notation) {
    String[] cells = text.strip().split("\\s{2,}|\t");
    int status = cells.length > 4 ? cells.length - 4 : 0;
    long time = cells.length < 3 ? Values.MISSING : notation.instant(cells[cells.length - 1]);
    String name =
        cells[status].equals("idem") && !job.changes.isEmpty()
            ? job.changes.get(job.changes.size() - 1).status()
            : cells[status];
    return Values.isKnown(time)
        && DiracJob.isStatus(name)
        && job.changes.add(
            new DiracJob.Change(name.toLowerCase(Locale.ROOT), cells[status + 1], time));
  }
}
