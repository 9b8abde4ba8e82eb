package org.schedwright.traces.grid.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Records;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.Values;

/** Reads gLite's Logging and Bookkeeping, as ULM lines or as logging-info prints it. */
public final class GliteImporter extends AbstractPlugin implements Importer {
  private static final ProblemKind NO_TIME =
      new ProblemKind(
          "event-without-time",
          "The event has no time that can be read. It was skipped. Print with --verbosity 2 or"
              + " more.");
  private static final Pattern JOB = Pattern.compile("(?i)Printing info for the Job ?: *(\\S+)");
  private static final Pattern EVENT = Pattern.compile("\\s*Event: *(\\w+)");
  private static final Pattern DETAIL = Pattern.compile("(?m)^[ \\t]*- ([\\w ]{1,40})=[ \\t]*(.*)");
  private static final Pattern ULM =
      Pattern.compile("(?<!\\S)([\\w.]++)=(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^\\s\"]*+))");

  public GliteImporter() {
    super(
        "glite",
        "gLite Logging and Bookkeeping",
        "Events as ULM lines, or as glite-wms-job-logging-info prints them. A job has one core"
            + " unless its JDL says more.");
  }

  private static boolean isUlm(String line) {
    return line.contains("DATE=") && line.contains("DG.EVNT=");
  }

  @Override
  public double confidence(List<String> lines) {
    return Importer.ifAnyLine(lines, line -> isUlm(line) || JOB.matcher(line).find());
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    Map<String, List<LbEvent>> jobs = new LinkedHashMap<>();
    BiConsumer<String, LbEvent> collect =
        (id, event) -> {
          if (id.isEmpty() || !Values.isKnown(event.time())) {
            event.file().report(id.isEmpty() ? ProblemKind.DAMAGED : NO_TIME, event.line());
          } else {
            jobs.computeIfAbsent(id, unseen -> new ArrayList<>()).add(event);
          }
        };
    for (LogFile file : log.files()) {
      if (file.head().stream().anyMatch(GliteImporter::isUlm)) {
        readUlm(file, log.notation(), collect);
      } else {
        readPrinted(file, log.notation(), collect);
      }
    }
    jobs.forEach((id, events) -> LbHistory.add(id, events, log));
  }

  private static void readUlm(LogFile file, Notation notation, BiConsumer<String, LbEvent> collect)
      throws IOException {
    file.forEachLine(
        (text, line) -> {
          Map<String, String> values = new HashMap<>();
          // A name is DG.USER, or DG.MATCH.DEST_ID for what only one kind of event has.
          ULM.matcher(text)
              .results()
              .forEach(
                  pair ->
                      values.putIfAbsent(
                          TableLayout.key(
                              pair.group(1).substring(pair.group(1).lastIndexOf('.') + 1)),
                          Objects.toString(pair.group(2), pair.group(3))));
          collect.accept(
              values.containsKey("evnt") ? values.getOrDefault("jobid", "") : "",
              LbEvent.of(
                  values.getOrDefault("evnt", ""),
                  notation.instant(values.getOrDefault("date", "") + "Z"),
                  values,
                  file,
                  line));
        });
  }

  private static void readPrinted(
      LogFile file, Notation notation, BiConsumer<String, LbEvent> collect) throws IOException {
    String[] id = {""};
    Records.read(
        file,
        line -> EVENT.matcher(line).lookingAt() || JOB.matcher(line).find(),
        (text, line) -> {
          Matcher event = EVENT.matcher(text);
          if (event.lookingAt()) {
            Map<String, String> values = new HashMap<>(Map.of("jdl", text));
            DETAIL
                .matcher(text)
                .results()
                .forEach(
                    pair ->
                        values.putIfAbsent(TableLayout.key(pair.group(1)), pair.group(2).strip()));
            collect.accept(
                id[0],
                LbEvent.of(
                    event.group(1),
                    notation.instant(
                        values.getOrDefault("timestamp", values.getOrDefault("arrived", ""))),
                    values,
                    file,
                    line));
          } else {
            JOB.matcher(text).results().findFirst().ifPresent(job -> id[0] = job.group(1));
          }
        });
  }
}
