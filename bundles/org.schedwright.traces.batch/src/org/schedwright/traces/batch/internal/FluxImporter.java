package org.schedwright.traces.batch.internal;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;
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
import org.schedwright.traces.Values;

/** Reads the jobs that Flux lists. Its "duration" is the time limit. */
public final class FluxImporter extends AbstractPlugin implements Importer {
  /** By the number and by the name of a result, or of a state before the job has one. */
  private static final Map<String, String> RESULTS =
      Map.of(
          "1|COMPLETED",
          JobFields.COMPLETED,
          "2|FAILED",
          JobFields.FAILED,
          "4|CANCELL?ED",
          JobFields.CANCELLED,
          "8|TIMEOUT",
          JobFields.TIMED_OUT);

  public FluxImporter() {
    super(
        "flux",
        "Flux",
        "The output of flux jobs --json, or of flux job list with a job on each line.");
  }

  @Override
  public double confidence(List<String> lines) {
    return JsonRecords.mentions(lines, "t_submit", "userid", "urgency") ? 1 : 0;
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    for (LogFile file : log.files()) {
      ObjLongConsumer<Map<String, String>> take =
          (values, line) -> {
            if (values.containsKey("t_submit")) {
              log.add(job(key -> values.getOrDefault(key, "")), file, line);
            } else {
              file.report(ProblemKind.DAMAGED, line);
            }
          };
      if (Importer.share(
                  file.head(),
                  line ->
                      JsonRecords.line(line)
                          .filter(values -> values.containsKey("t_submit"))
                          .isPresent())
              > 0.5
          && !JsonRecords.mentions(file.head(), "jobs")) {
        file.forEachLine(
            (text, line) -> take.accept(JsonRecords.line(text).orElse(Map.of()), line));
      } else {
        JsonRecords.read(file, "jobs", "", take);
      }
    }
  }

  private static JobRecord job(UnaryOperator<String> value) {
    var job = new JobRecord();
    job.id = value.apply("id");
    job.submit = Values.epoch(value.apply("t_submit"));
    job.start = Values.epoch(value.apply("t_run"));
    job.end =
        Values.first(
            Values.epoch(value.apply("t_cleanup")), Values.epoch(value.apply("t_inactive")));
    job.run =
        job.end == Values.MISSING && job.start != Values.MISSING
            ? Values.seconds(value.apply("runtime"))
            : Values.MISSING;
    job.limit = Values.seconds(value.apply("duration"));
    job.cores =
        Values.first(Values.whole(value.apply("ncores")), Values.whole(value.apply("ntasks")));
    job.state =
        RESULTS.entrySet().stream()
            .filter(result -> value.apply("result").matches(result.getKey()))
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(
                job.end != Values.MISSING
                    ? ""
                    : job.start == Values.MISSING ? JobFields.PENDING : JobFields.RUNNING);
    job.put(JobFields.NAME, value.apply("name"));
    job.put(
        JobFields.USER, StringUtils.defaultIfEmpty(value.apply("username"), value.apply("userid")));
    job.put(
        JobFields.ACCOUNT, StringUtils.defaultIfEmpty(value.apply("bank"), value.apply("project")));
    job.put(JobFields.QUEUE, value.apply("queue"));
    job.put(JobFields.NODES, Values.whole(value.apply("nnodes")));
    job.put(JobFields.HOSTS, value.apply("nodelist"));
    job.put(JobFields.EXIT_CODE, Values.whole(value.apply("returncode")));
    return job;
  }
}
