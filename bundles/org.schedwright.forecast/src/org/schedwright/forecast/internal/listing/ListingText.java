package org.schedwright.forecast.internal.listing;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Aliases;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.study.Schedwright;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.Problem;
import org.schedwright.traces.Values;

/** A listing of the queue, from its file and back to one. */
public final class ListingText {
  private static final String FORMAT = "squeue";

  private static final String HEADER =
      "JOBID|STATE|SUBMIT_TIME|START_TIME|TIME_LIMIT|TIME|CPUS|NODES|PRIORITY|ARRAY_MAX_TASKS|TRES_ALLOC|USER|ACCOUNT|PARTITION|QOS|REASON|DEPENDENCY|RESERVATION|LICENSES|NAME|FEATURES\n";

  private static final List<Field> TEXTS =
      List.of(
          JobFields.USER,
          JobFields.ACCOUNT,
          JobFields.PARTITION,
          JobFields.QOS,
          JobFields.LISTED_REASON,
          JobFields.DEPENDENCY,
          JobFields.RESERVATION,
          JobFields.LICENCES,
          JobFields.NAME,
          JobFields.FEATURES);

  /** A row that is lost would pass for a job that has left the queue. */
  private static final String LOSSES =
      "damaged-line|unreadable-job|cut-off|ambiguous-fields|clipped-id|other-header|no-submit-time|line-too-long";

  private final Log log;
  private final JobTable jobs;

  private ListingText(Log log) {
    this.log = log;
    jobs = log.jobs();
  }

  public static boolean isListing(Log log) {
    return log.format().equals(FORMAT);
  }

  /** Its local times are those of the zone. */
  static Log read(Plugins plugins, Path file, String zone) {
    Log listing;
    try {
      listing =
          new Schedwright(plugins)
              .read(
                  new LogSource(List.of(file), PluginConfig.of(FORMAT), zone, "UTF-8"),
                  Progress.NONE);
    } catch (InputException e) {
      // The settings of an import do not reach a listing.
      throw new InputException(
          String.valueOf(e.getMessage())
              .replaceFirst("Choose under .*", "Give the listing as squeue prints it."),
          e);
    }
    for (Problem problem : listing.problems()) {
      if (problem.kind().id().matches(LOSSES)) {
        throw new InputException(
            "Cannot read "
                + problem.files()
                + ", line "
                + problem.where(3)
                + ": a row is damaged or cut off, or its id is clipped. List the queue again.");
      }
    }
    return listing;
  }

  /**
   * Writes what was read of a listing again under its aliases, so nothing else in the file can go
   * with it.
   */
  public static String disguised(String path, Aliases aliases) {
    var listing = new ListingText(read(aliases.plugins(), Path.of(path), ""));
    return aliases.file(
        FORMAT,
        IntStream.range(0, listing.jobs.size())
            .mapToObj(row -> listing.row(row, aliases))
            .collect(Collectors.joining("", HEADER, "")));
  }

  private String row(int row, Aliases aliases) {
    Function<Field, String> number =
        field -> jobs.longs(field).isMissing(row) ? "" : Long.toString(jobs.longs(field).get(row));
    Stream<String> first =
        Stream.of(
            aliases.of(JobFields.ID, jobs.id(row)),
            jobs.texts(JobFields.STATE).get(row).toUpperCase(Locale.ROOT),
            date(JobFields.SUBMIT, row),
            date(
                jobs.longs(JobFields.START).isMissing(row) ? JobFields.ELIGIBLE : JobFields.START,
                row),
            clock(JobFields.LIMIT, row),
            clock(JobFields.RUN, row),
            number.apply(JobFields.CORES),
            number.apply(JobFields.NODES),
            number.apply(JobFields.LISTED_PRIORITY),
            number.apply(JobFields.THROTTLE),
            resources(row, aliases));
    Stream<String> texts =
        TEXTS.stream().map(field -> aliases.of(field, jobs.texts(field).get(row)));
    return Stream.concat(first, texts)
        .map(cell -> cell.contains("|") ? '"' + cell + '"' : cell)
        .collect(Collectors.joining("|", "", "\n"));
  }

  /** A local time stays local, to be read in the zone of the log. */
  private String date(Field field, int row) {
    LongColumn times = jobs.longs(field);
    return times.isMissing(row)
        ? ""
        : Instant.ofEpochMilli(times.get(row))
            .toString()
            .replace("Z", log.assumesZone() ? "" : "Z");
  }

  private String clock(Field field, int row) {
    long seconds = jobs.longs(field).get(row) / Durations.SECOND;
    return jobs.longs(field).isMissing(row) ? "" : seconds / 60 + ":" + seconds % 60;
  }

  private String resources(int row, Aliases aliases) {
    long memory =
        Values.times(jobs.longs(JobFields.MEMORY).get(row), jobs.longs(JobFields.CORES).get(row));
    long gpus = jobs.longs(JobFields.GPUS).get(row);
    String type = aliases.of(JobFields.GPU_TYPE, jobs.texts(JobFields.GPU_TYPE).get(row));
    return "mem="
        + Math.round(Math.max(0.0, memory) / Values.MIB)
        + "M"
        + (gpus > 0 ? ",gres/gpu" + (type.isEmpty() ? "" : ":" + type) + "=" + gpus : "");
  }
}
