package org.schedwright.traces.batch.internal;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Importer;
import org.schedwright.traces.JsonRecords;
import org.schedwright.traces.Lines;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;

/** Reads HTCondor's job ClassAds: the long form, the history file, JSON and JSON lines. */
public final class ClassAdImporter extends AbstractPlugin implements Importer {
  private static final Setting<String> LIMIT =
      Setting.text(
              "limit",
              "Time limit attributes",
              "MaxRuntime, RequestWalltime, JOB_EXPECTED_MAX_LIFETIME, AllowedExecuteDuration")
          .help(
              "HTCondor has no time limit of its own. The first of these that a job has is taken,"
                  + " in seconds.");
  private static final ProblemKind OFF_THE_POOL =
      new ProblemKind(
          "not-on-the-pool",
          "The job ran on the submit machine, in the scheduler or local universe. It was left"
              + " out.");
  private static final ProblemKind EARLIER_RUNS =
      new ProblemKind(
          "earlier-runs",
          "The job was started more than once. Only its last run is in its ClassAd, so only that"
              + " counts.");
  private static final Pattern ATTRIBUTE =
      Pattern.compile("\\s*([A-Za-z_][\\w.]*)\\s*=\\s*(.*)", Pattern.DOTALL);

  private static final Pattern QUEUED = Pattern.compile("(?i)\\s*QDate\\s*=\\s*\\d+\\s*");

  public ClassAdImporter() {
    super(
        "htcondor",
        "HTCondor ClassAds",
        "Job ClassAds, as condor_history prints them with -long, -json or -jsonl, and the history"
            + " file.",
        LIMIT);
  }

  @Override
  public double confidence(List<String> lines) {
    return JsonRecords.mentions(lines, "QDate")
            || lines.stream().anyMatch(line -> QUEUED.matcher(line).matches())
        ? 0.95
        : 0;
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    String[] limits = StringUtils.split(settings.get(LIMIT), ", ");
    for (LogFile file : log.files()) {
      ObjLongConsumer<Map<String, String>> add =
          (values, line) -> add(ClassAd.of(values), limits, log, file, line);
      List<String> head = file.head();
      if (!JsonRecords.mentions(head)) {
        readLong(file, add);
      } else if (String.join("", head).stripLeading().startsWith("[")) {
        JsonRecords.read(file, "", "", add);
      } else {
        file.forEachLine(
            (text, line) ->
                JsonRecords.line(text)
                    .ifPresentOrElse(
                        values -> add.accept(values, line),
                        () -> file.report(ProblemKind.DAMAGED, line)));
      }
    }
  }

  private static void add(ClassAd ad, String[] limits, LogImport log, LogFile file, long line) {
    if (ad.text("QDate").isEmpty()) {
      file.report(ProblemKind.DAMAGED, line);
    } else if (!ad.usesThePool()) {
      file.report(OFF_THE_POOL, line);
    } else {
      if (ad.ranBefore()) {
        file.report(EARLIER_RUNS, line);
      }
      log.add(ad.job(limits), file, line);
    }
  }

  /** A blank line ends an ad, as does the banner of the history file. */
  private static void readLong(LogFile file, ObjLongConsumer<Map<String, String>> add)
      throws IOException {
    Map<String, String> values = new HashMap<>();
    long first = 0;
    try (Lines lines = file.lines()) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        Matcher attribute = ATTRIBUTE.matcher(line);
        if (attribute.matches()) {
          first = values.isEmpty() ? lines.number() : first;
          values.put(
              attribute.group(1),
              StringUtils.unwrap(attribute.group(2).strip(), '"').replace("\\\"", "\""));
        } else if (line.isBlank() || line.startsWith("***")) {
          endAd(values, first, add);
        } else {
          file.report(ProblemKind.DAMAGED, lines.number());
        }
      }
    }
    endAd(values, first, add);
  }

  private static void endAd(
      Map<String, String> values, long line, ObjLongConsumer<Map<String, String>> add) {
    if (!values.isEmpty()) {
      add.accept(values, line);
    }
    values.clear();
  }
}
