package org.schedwright.traces.archive.internal;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Importer;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.Notation;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.Values;

/**
 * Reads the Grid Workloads Format. Its columns go by place, since their names differ between logs.
 */
public final class GwfImporter extends AbstractPlugin implements Importer {
  private static final int FIELDS = 29;
  private static final Map<String, String> STATES =
      Map.of("1", JobFields.COMPLETED, "0", JobFields.FAILED, "5", JobFields.CANCELLED, "-1", "");
  private static final Field ORIGIN =
      new Field(
          "originSite", "Submitted at", Unit.TEXT, "The grid site at which the job was submitted.");

  public GwfImporter() {
    super(
        "gwf",
        "Grid Workloads Format",
        "Logs in the format of the Grid Workloads Archive: a job per line, in 29 fields.",
        Notation.DECIMALS);
  }

  @Override
  public double confidence(List<String> lines) {
    return 0.9 * Importer.share(lines, line -> fields(line).isPresent());
  }

  private static Optional<String[]> fields(String line) {
    return Stream.of("\t", ";", ",", " ")
        .filter(line::contains)
        .map(
            delimiter ->
                delimiter.isBlank()
                    ? StringUtils.split(line.strip(), delimiter)
                    : new TableLayout(delimiter, List.of(), 0, "").cells(line))
        .filter(
            fields ->
                fields.length == FIELDS
                    && Arrays.stream(fields, 1, 5)
                        .allMatch(field -> field.strip().matches("-?[\\d.,]+")))
        .map(StringUtils::stripAll)
        .findFirst();
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    boolean[] dated = {false};
    for (LogFile file : log.files()) {
      file.forEachLine(
          (text, line) -> {
            if (!text.matches("(?is)[\\s\"]*(#|JobID).*")) {
              fields(text)
                  .ifPresentOrElse(
                      fields -> {
                        JobRecord job =
                            job(
                                place -> fields[place - 1].equals("-1") ? "" : fields[place - 1],
                                log.notation());
                        dated[0] |= Values.isKnown(Values.epoch(fields[1]));
                        if (!STATES.containsKey(fields[10])) {
                          file.report(ProblemKind.UNKNOWN_STATE, line);
                        }
                        log.add(job, file, line);
                      },
                      () -> file.report(ProblemKind.DAMAGED, line));
            }
          });
    }
    if (!dated[0]) {
      log.setUndated();
    }
  }

  /** The fields count from 1, as in the format's legend. */
  private static JobRecord job(IntFunction<String> field, Notation notation) {
    var job = new JobRecord();
    job.id = field.apply(1);
    long epoch = Values.epoch(field.apply(2));
    job.submit = Values.isKnown(epoch) ? epoch : notation.number(field.apply(2), Durations.SECOND);
    job.run = notation.number(field.apply(4), Durations.SECOND);
    job.start =
        job.run == Values.MISSING
            ? Values.MISSING
            : Values.plus(job.submit, notation.number(field.apply(3), Durations.SECOND));
    job.cores =
        Values.first(
            Values.unlessZero(notation.number(field.apply(5), 1)),
            notation.number(field.apply(8), 1));
    job.cpuTime = Values.times(notation.number(field.apply(6), Durations.SECOND), job.cores);
    job.usedMemory = Values.times(notation.number(field.apply(7), Values.KIB), job.cores);
    job.limit = notation.number(field.apply(9), Durations.SECOND);
    job.memory = Values.times(notation.number(field.apply(10), Values.KIB), job.cores);
    job.state = STATES.getOrDefault(field.apply(11), "");
    job.put(JobFields.USER, field.apply(12));
    job.put(JobFields.GROUP, field.apply(13));
    job.put(JobFields.EXECUTABLE, field.apply(14));
    job.put(JobFields.QUEUE, field.apply(15));
    job.put(JobFields.PARTITION, field.apply(16));
    job.put(ORIGIN, field.apply(17));
    job.put(JobFields.SITE, field.apply(18));
    job.put(JobFields.ARRAY, field.apply(19).equalsIgnoreCase("BoT") ? field.apply(20) : "");
    job.put(JobFields.ACCOUNT, StringUtils.defaultIfEmpty(field.apply(28), field.apply(29)));
    return job;
  }
}
