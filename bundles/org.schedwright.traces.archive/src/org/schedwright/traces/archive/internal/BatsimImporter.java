package org.schedwright.traces.archive.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.Importer;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.JsonRecords;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/** Reads a Batsim workload. */
public final class BatsimImporter extends AbstractPlugin implements Importer {
  private static final ProblemKind NO_DELAY =
      new ProblemKind(
          "no-delay-profile",
          "The job's profile is missing or is no plain delay, so only Batsim's platform model knows"
              + " its run time.");
  private static final int MAX_DEPTH = 20;

  /** A job whose run time is not known yet, since profiles may come after the jobs. */
  private record Listed(JobRecord job, String profile, long line) {}

  public BatsimImporter() {
    super(
        "batsim",
        "Batsim workload",
        "The JSON workload of the Batsim simulator, with delay profiles and sequences of them.");
  }

  @Override
  public double confidence(List<String> lines) {
    return JsonRecords.mentions(lines, "subtime", "res")
            || JsonRecords.mentions(lines, "nb_res")
            || JsonRecords.mentions(lines, "profiles", "delay")
        ? 0.95
        : 0;
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    log.setUndated();
    long cores = 0;
    for (LogFile file : log.files()) {
      List<Listed> jobs = new ArrayList<>();
      Map<String, String> others =
          JsonRecords.read(
              file,
              "jobs",
              "",
              (values, line) ->
                  jobs.add(new Listed(job(values), values.getOrDefault("profile", ""), line)));
      cores = Math.max(cores, Values.whole(others.getOrDefault("nb_res", "")));
      Map<String, Long> delays = new HashMap<>();
      for (Listed listed : jobs) {
        listed.job.run = delay(listed.profile, others, delays, 0);
        if (listed.job.run == Values.MISSING) {
          file.report(NO_DELAY, listed.line);
        }
        log.add(listed.job, file, listed.line);
      }
    }
    log.setCores(cores > 1_000_000_000 ? 0 : (int) cores);
  }

  private static JobRecord job(Map<String, String> values) {
    var job = new JobRecord();
    job.id = values.getOrDefault("id", "");
    job.submit = Values.seconds(values.getOrDefault("subtime", ""));
    job.cores = Values.whole(values.getOrDefault("res", ""));
    job.limit = Values.seconds(values.getOrDefault("walltime", ""));
    job.put(JobFields.USER, values.getOrDefault("user", ""));
    job.put(JobFields.EXECUTABLE, values.getOrDefault("profile", ""));
    return job;
  }

  private static long delay(
      String profile, Map<String, String> values, Map<String, Long> known, int depth) {
    Long before = known.get(profile);
    if (before != null || depth > MAX_DEPTH) {
      return before == null ? Values.MISSING : before;
    }
    String path = "profiles/" + profile + "/";
    long total = Values.seconds(values.getOrDefault(path + "delay", ""));
    if (values.containsKey(path + "seq/0")) {
      total = 0;
      for (int i = 0; values.containsKey(path + "seq/" + i); i++) {
        total =
            Values.plus(
                total, delay(values.getOrDefault(path + "seq/" + i, ""), values, known, depth + 1));
      }
      total =
          Values.times(
              total,
              Values.whole(
                  values.getOrDefault(path + "repeat", values.getOrDefault(path + "nb", "1"))));
    }
    known.put(profile, total);
    return total;
  }
}
