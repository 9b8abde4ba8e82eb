package org.schedwright.traces.batch.internal;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.Importer;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.JsonRecords;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Records;
import org.schedwright.traces.Values;

/** Reads PBS's full listing of jobs, which has the values of its accounting under other names. */
public final class QstatImporter extends AbstractPlugin implements Importer {
  private static final String BEGINS = "Job Id:";
  private static final Pattern SETTING = Pattern.compile("(?m)^ +([\\w.]+) = (.*)$");

  /** The accounting's name for each time. */
  private static final Map<String, String> TIMES =
      Map.of(
          "ctime",
          "ctime",
          "qtime",
          "qtime",
          "etime",
          "etime",
          "stime",
          "start",
          "obittime",
          "end");

  public QstatImporter() {
    super("qstat", "PBS qstat", "The output of qstat -f -x -t, as text or with -F json.");
  }

  private static boolean isJson(List<String> lines) {
    return JsonRecords.mentions(lines, "pbs_server", "Jobs", "job_state");
  }

  @Override
  public double confidence(List<String> lines) {
    return isJson(lines)
            || lines.stream().anyMatch(line -> line.startsWith(BEGINS))
                && lines.stream().anyMatch(line -> line.contains("job_state = "))
        ? 1
        : 0;
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    for (LogFile file : log.files()) {
      if (isJson(file.head())) {
        JsonRecords.read(
            file, "Jobs", "Variable_List", (values, line) -> add(values, log, file, line));
      } else {
        Records.read(
            file,
            line -> line.startsWith(BEGINS),
            (text, line) -> add(values(text), log, file, line));
      }
    }
  }

  /** A long value goes on after a line break and a tab. */
  private static Map<String, String> values(String record) {
    Map<String, String> values = new HashMap<>();
    SETTING
        .matcher(record.replace("\n\t", ""))
        .results()
        .forEach(pair -> values.put(pair.group(1), pair.group(2).strip()));
    values.put(
        JsonRecords.OWN_KEY,
        Objects.toString(StringUtils.substringBetween(record, BEGINS, "\n"), "").strip());
    return values;
  }

  private static void add(Map<String, String> listed, LogImport log, LogFile file, long line) {
    String id = listed.getOrDefault(JsonRecords.OWN_KEY, "");
    String state = listed.getOrDefault("job_state", "");
    if (state.isEmpty() || id.contains("[]")) {
      file.report(state.isEmpty() ? ProblemKind.DAMAGED : PbsImporter.ARRAY_PARENT, line);
      return;
    }
    Map<String, String> values = new HashMap<>();
    listed.forEach((key, value) -> values.put(key.replace('/', '.'), value));
    TIMES.forEach(
        (own, name) -> {
          long instant = log.notation().instant(values.getOrDefault(own, ""));
          values.put(name, instant == Values.MISSING ? "" : Long.toString(instant));
        });
    values.put("jobname", values.getOrDefault("Job_Name", ""));
    values.put("user", StringUtils.substringBefore(values.getOrDefault("Job_Owner", ""), "@"));
    values.put("group", values.getOrDefault("egroup", ""));
    values.put("account", values.getOrDefault("Account_Name", ""));
    JobRecord job = PbsImporter.job(new PbsRecord("", 'E', id, values));
    if (!state.matches("[FXC]")) {
      job.state = job.start == Values.MISSING ? JobFields.PENDING : JobFields.RUNNING;
    }
    log.add(job, file, line);
  }
}
