package org.schedwright.learning.internal.replay;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.study.PartKind;

/**
 * The stops of later months, at the rate of those in the log. The log's own months have their own.
 */
public final class RecurringStop extends AbstractPlugin implements PartKind {
  private static final String ID = "recurring-stop";
  private static final Setting<String> FROM =
      Setting.text("from", "First", "")
          .naming(Naming.NONE)
          .help("The date of the first. A log that ends before it has none.");
  private static final Setting<Long> EVERY =
      Setting.duration("every", "Every", 4 * Durations.WEEK, Durations.DAY, Durations.MAX)
          .usually(Durations.WEEK, 26 * Durations.WEEK)
          .help("From one to the next.");
  private static final Setting<Long> LENGTH =
      Setting.duration("length", "Length", 8 * Durations.HOUR, Durations.SECOND, Durations.MAX)
          .usually(Durations.HOUR, 2 * Durations.DAY)
          .help("How long the whole machine is closed.");

  private static final Setting<Boolean> ANNOUNCED =
      Setting.flag("announced", "Announced", true)
          .help(
              "The machine drains before each. If not, or if a job's time limit would never fit between two, no job starts while one lasts.");

  public RecurringStop() {
    super(
        ID,
        "Recurring stop",
        "Stops at a steady rate, for months that the learned log does not cover.",
        FROM,
        EVERY,
        LENGTH,
        ANNOUNCED);
  }

  /**
   * Empty unless there were three, since fewer give no rate. It takes their median length, so one
   * long stop does not recur.
   */
  public static Optional<PartConfig> like(List<Closure> stops, boolean announced, History history) {
    if (stops.size() < 3) {
      return Optional.empty();
    }
    long every = Math.max(1, history.length() / stops.size() / Durations.DAY) * Durations.DAY;
    long last = stops.get(stops.size() - 1).from();
    long length =
        (long)
            Math.min(
                every / 4.0,
                StatUtils.percentile(
                    stops.stream().mapToDouble(stop -> stop.to() - stop.from()).toArray(), 50));
    long first = last + (1 + Math.max(0, history.lastArrival - last) / every) * every;

    return Optional.of(
        new PartConfig(
            "later stops",
            new PluginConfig(
                ID,
                Map.of(
                    ANNOUNCED.key(),
                    Boolean.toString(announced),
                    FROM.key(),
                    history.date(first),
                    EVERY.key(),
                    EVERY.spell(every),
                    LENGTH.key(),
                    LENGTH.spell(Durations.ceilToSecond(length))))));
  }

  @Override
  public Machine install(PartConfig part, Machine machine, JobTable log) {
    long first = Durations.floorToSecond(log.instant(part.read(FROM), log.firstSubmit()));
    long every = Durations.floorToSecond(part.read(EVERY));
    long last = log.lastSubmit();
    long length = Durations.floorToSecond(part.read(LENGTH));
    LongColumn limits = log.longs(JobFields.LIMIT);
    LongColumn runs = log.longs(JobFields.RUN);
    boolean drains =
        part.read(ANNOUNCED)
            && IntStream.range(0, log.size())
                .allMatch(job -> (limits.isMissing(job) ? runs : limits).get(job) < every - length);
    long missed = Math.max(0, log.firstSubmit() - first) / every;
    return machine.withClosures(
        LongStream.iterate(first + missed * every, from -> from <= last, from -> from + every)
            .mapToObj(
                from ->
                    new Closure(
                        drains ? Closure.Kind.MAINTENANCE : Closure.Kind.DRAIN,
                        part.name(),
                        "",
                        0,
                        0,
                        from,
                        from + length,
                        Set.of()))
            .toList());
  }

  /** Jobs that all come after the log's have the stops of their own months. */
  @Override
  public Machine install(PartConfig part, Machine machine, JobTable log, JobTable workload) {
    return install(
        part,
        machine,
        workload.opening().orElse(workload.firstSubmit()) >= log.lastSubmit() ? workload : log);
  }
}
