package org.schedwright.traces.batch.internal;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Records;
import org.schedwright.traces.Values;

/** Reads an HTCondor job event log. */
public final class CondorEventImporter extends AbstractPlugin implements Importer {
  private static final Setting<Integer> YEAR =
      Setting.integer("year", "Year of the first event", 0, 0, 2199)
          .usually(1999, 2040)
          .help("Older event logs give no year. 0 if the log has its own.");
  private static final Pattern EVENT =
      Pattern.compile(
          "(\\d{3}) \\((\\d{1,15})\\.(\\d{1,15})\\.\\d+\\)"
              + " (?:(\\d\\d)/(\\d\\d)|(\\d{4}-\\d\\d-\\d\\d))["
              + " T](\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?Z?) ");

  /** Gives dates their year, which goes up when the month goes far down. */
  private static final class Calendar {
    private int year;
    private int month;

    Calendar(int year) {
      this.year = year;
    }

    String date(Matcher event, LogFile file) {
      if (event.group(6) != null) {
        return event.group(6);
      }
      if (year == 0) {
        throw new InputException(
            file.name()
                + " gives no year for its events. Enter it in the import wizard, or add --set"
                + " workload.source.year=2024.");
      }
      int now = Integer.parseInt(event.group(4));
      year += month - now > 6 ? 1 : 0;
      month = now;
      return year + "-" + event.group(4) + "-" + event.group(5);
    }
  }

  public CondorEventImporter() {
    super(
        "htcondor-events",
        "HTCondor event log",
        "The job event log of HTCondor and DAGMan. It names no users and no time limits.",
        YEAR);
  }

  @Override
  public double confidence(List<String> lines) {
    return Importer.ifAnyLine(lines, line -> EVENT.matcher(line).lookingAt());
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    Map<String, CondorJob> jobs = new LinkedHashMap<>();
    var calendar = new Calendar(settings.get(YEAR));
    for (LogFile file : log.files()) {
      Records.read(
          file,
          line -> line.matches("\\d{3} \\(.*"),
          (text, line) -> {
            Matcher event = EVENT.matcher(text);
            long time =
                event.lookingAt()
                    ? log.notation().instant(calendar.date(event, file) + "T" + event.group(7))
                    : Values.UNREADABLE;
            if (!Values.isKnown(time)) {
              file.report(ProblemKind.DAMAGED, line);
              return;
            }
            String id = Long.parseLong(event.group(2)) + "." + Long.parseLong(event.group(3));
            int code = Integer.parseInt(event.group(1));
            if (CondorJob.begins(code)) {
              jobs.computeIfAbsent(id, unseen -> new CondorJob(id, log));
            }
            CondorJob job = jobs.get(id);
            if (job != null && job.take(code, time, text, file, line)) {
              jobs.remove(id);
            }
          });
    }
    jobs.values().forEach(CondorJob::leaveOpen);
  }
}
