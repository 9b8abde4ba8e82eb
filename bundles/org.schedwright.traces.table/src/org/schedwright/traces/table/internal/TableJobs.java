package org.schedwright.traces.table.internal;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/** Makes jobs of the rows of tables that have the same columns. */
final class TableJobs {
  private static final ProblemKind NO_JOB =
      new ProblemKind("not-a-job", "The row has no job id and no submit time. It was skipped.");
  private static final ProblemKind FRACTION =
      new ProblemKind(
          "part-of-core",
          "The job holds a part of a core or GPU. It was rounded up to a whole one.");

  /** Further columns that a converted log has under their own ids. */
  private static final List<Field> CONVERTED =
      List.of(
          JobFields.HOSTS,
          JobFields.BLOCKER,
          JobFields.RESERVATION,
          JobFields.DEPENDENCY,
          JobFields.WHOLE_JOB,
          JobFields.LICENCES,
          JobFields.SUBMIT_LINE,
          JobFields.SLICES,
          JobFields.SHARDS,
          JobFields.GPU_USE,
          JobFields.GPU_USE_IS_PEAK,
          JobFields.ENERGY,
          JobFields.PRECEDING);

  private final LogImport log;
  private final Map<Integer, Field> numbers = new LinkedHashMap<>();
  private final RowCells cells;
  private final Mapping mapping;
  private final Map<Integer, Field> extras = new LinkedHashMap<>();
  private final Map<String, String> states = new HashMap<>();
  private long machine;

  TableJobs(LogImport log, RowCells cells, List<String> names) {
    this.log = log;
    this.cells = cells;
    mapping = cells.mapping;
    boolean converted = names.containsAll(List.of("memoryPerCoreBytes", "usedMemoryPerCoreBytes"));
    for (int column : mapping.extras()) {
      String name = names.get(column);
      Optional<Field> known =
          CONVERTED.stream().filter(field -> converted && field.id().equals(name)).findFirst();
      if (known.isPresent()) {
        (known.get().unit() == Unit.TEXT ? extras : numbers).put(column, known.get());
      } else {
        extras.put(
            column, log.attribute(StringUtils.defaultIfEmpty(name, "Column " + (column + 1))));
      }
    }
  }

  void add(String[] row, LogFile file, long line) {
    if (mapping.cell(Role.SUBMIT, row).isEmpty()
        && !StringUtils.containsAny(mapping.cell(Role.JOB, row), "0123456789")) {
      file.report(NO_JOB, line);
      return;
    }
    var job = new JobRecord();
    job.id = RowCells.text(mapping.cell(Role.JOB, row));
    times(job, row);
    resources(job, row);
    if (cells.isFraction(Role.CORES, row) || cells.isFraction(Role.GPUS, row)) {
      file.report(FRACTION, line);
    }
    job.state = states.computeIfAbsent(mapping.cell(Role.STATE, row), States::of);
    if (job.state.isEmpty() && !Values.isNothing(mapping.cell(Role.STATE, row))) {
      file.report(ProblemKind.UNKNOWN_STATE, line);
    }
    job.put(
        JobFields.EXIT_CODE,
        Values.whole(StringUtils.substringBefore(mapping.cell(Role.EXIT_CODE, row), ":")));
    extras.forEach((column, field) -> job.put(field, RowCells.text(row[column])));
    numbers.forEach((column, field) -> job.put(field, Values.whole(row[column])));
    log.add(job, file, line);
  }

  private void times(JobRecord job, String[] row) {
    job.submit = cells.instant(Role.SUBMIT, row);
    job.eligible = cells.instant(Role.ELIGIBLE, row);
    job.start =
        mapping.has(Role.START)
            ? cells.instant(Role.START, row)
            : Values.plus(Values.first(job.eligible, job.submit), cells.duration(Role.WAIT, row));
    job.end = cells.instant(Role.END, row);
    job.run = cells.duration(Role.RUN, row);
    if (!mapping.has(Role.START) && !mapping.has(Role.WAIT)) {
      job.start = Values.minus(job.end, job.run);
    }
    job.limit = cells.duration(Role.LIMIT, row);
  }

  private void resources(JobRecord job, String[] row) {
    job.cores = cells.count(Role.CORES, row);
    job.allocatedCores = cells.count(Role.ALLOCATED, row);
    job.memory =
        Values.first(
            cells.size(Role.MEMORY, row),
            Values.times(cells.size(Role.MEMORY_PER_CORE, row), job.cores));
    job.usedMemory = Values.times(cells.size(Role.USED_MEMORY, row), job.cores);
    job.cpuTime = Values.times(cells.duration(Role.CPU_TIME, row), job.cores);
    mapping
        .roles()
        .forEach(
            role ->
                role.text.ifPresent(
                    field -> job.put(field, RowCells.text(mapping.cell(role, row)))));
    job.put(JobFields.NODES, cells.count(Role.NODES, row));
    job.put(JobFields.LEAST_NODES, cells.count(Role.LEAST_NODES, row));
    job.put(JobFields.GPUS, cells.count(Role.GPUS, row));
    job.put(JobFields.DEADLINE, cells.instant(Role.DEADLINE, row));
    job.put(JobFields.THROTTLE, cells.count(Role.THROTTLE, row));
    long size = cells.count(Role.MACHINE, row);
    if (size > machine && size <= 1_000_000_000) {
      machine = size;
      log.setCores((int) size);
    }
  }
}
