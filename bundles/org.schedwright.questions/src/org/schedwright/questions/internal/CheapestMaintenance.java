package org.schedwright.questions.internal;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Period;
import org.schedwright.model.Span;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Gaps;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;

/** What a stop costs on each of some dates. */
public final class CheapestMaintenance extends AbstractPlugin implements Question {
  private static final Setting<Long> LENGTH =
      Setting.duration("length", "Length", 8 * Durations.HOUR, Durations.SECOND, Durations.MAX)
          .usually(Durations.HOUR, 3 * Durations.DAY)
          .help("How long the stop lasts.");
  private static final Setting<String> DATES =
      Setting.text("dates", "Dates to try", "")
          .naming(Naming.NONE)
          .help("Within the log, with commas between them, such as 2025-08-12 08:00 or 30 d.");
  private static final Setting<String> GROUP =
      Setting.text("group", "Node group", "")
          .naming(Naming.like(NodeGroup.NAME))
          .help("Empty is the whole machine.");
  private static final Field LOST =
      new Field(
          "lostCoreHours",
          "Lost core-hours",
          Unit.COUNT,
          "The work that is not done by the stop's end, draining included.");
  private static final Field LOST_GPUS =
      new Field("lostGpuHours", "Lost GPU-hours", Unit.COUNT, "The same for GPUs.");
  private static final Field WAITING =
      new Field(
          "extraWait",
          "Extra waiting, all jobs together",
          Unit.DURATION,
          "The rise in the total wait.");
  private static final int TRIED = 7;

  public CheapestMaintenance() {
    super(
        "maintenance",
        "When is maintenance cheapest?",
        "Lost core and GPU hours, draining included, and extra waiting, by date.",
        LENGTH,
        DATES,
        GROUP);
  }

  @Override
  public int listPosition() {
    return 5;
  }

  /** Mornings through the log, on different days of the week. */
  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    long first = jobs.coveredFrom().orElse(jobs.firstSubmit());
    var covered = new Period(new Span(first, jobs.lastSubmit()), Gaps.of(jobs));
    long length = covered.length();
    long days = (length / Durations.DAY - 2 * covered.gaps().size()) / (TRIED + 2);
    long step = days % 7 == 0 ? days - 1 : days;
    ZonedDateTime morning = jobs.clock().local(first).withHour(8).truncatedTo(ChronoUnit.HOURS);
    String dates =
        IntStream.rangeClosed(1, TRIED)
            .mapToLong(
                i ->
                    days <= 0
                        ? covered.after(length * i / (TRIED + 1))
                        : morning(covered, morning, (i + 1) * step))
            .mapToObj(
                time ->
                    jobs.clock().format(time).replaceFirst(jobs.clock().dated() ? ":00$" : "$", ""))
            .distinct()
            .collect(Collectors.joining(", "));
    return Sites.value(inquiry, "platform.cores")
        .map(
            cores ->
                Map.of(
                    DATES.key(),
                    dates,
                    LENGTH.key(),
                    Durations.exact(
                        Math.min(8 * Durations.HOUR, TimeBins.roundLength(length / 20.0)))));
  }

  /**
   * So many mornings on, not counting those in a gap or on the day before one, when the queue only
   * seems to empty.
   */
  private static long morning(Period covered, ZonedDateTime first, long days) {
    return Stream.iterate(first, day -> day.plusDays(1))
        .mapToLong(day -> day.toInstant().toEpochMilli())
        .filter(
            time ->
                covered.gaps().stream()
                    .noneMatch(
                        gap ->
                            time >= gap.from() - Durations.DAY && time < gap.to() + Durations.DAY))
        .skip(days)
        .findFirst()
        .orElseThrow();
  }

  /** What the site as it is had done by a time, less what the changed one had. */
  private static double lost(Effect effect, long end, boolean gpus) {
    double[] done =
        effect.results().all().stream()
            .mapToDouble(
                result -> {
                  var holdings = new Holdings(result.schedule());
                  return StatUtils.sum(
                      Rows.values(
                          result.index().started(),
                          row ->
                              (gpus ? holdings.gpus(row) : result.attempts().cores()[row])
                                  * holdings.hours(row, new Span(Span.ALWAYS.from(), end))));
                })
            .toArray();
    return Math.rint(done[0] - done[1]);
  }

  /** With the end of each. */
  private static Map<Change, Long> stops(Inquiry inquiry, Settings inputs) {
    JobTable jobs = inquiry.today().jobs();
    long length = inputs.get(LENGTH);
    Map<Change, Long> ends = new LinkedHashMap<>();
    for (String date : Setting.names(inputs.get(DATES))) {
      long from = jobs.instant(date, 0);
      if (!inquiry.today().index().span().contains(from)) {
        throw new InputException(
            date
                + " is outside the log, which runs "
                + inquiry.today().index().span().format(jobs.clock())
                + ". Try the like days of the past.");
      }
      for (Span gap : inquiry.today().index().gaps()) {
        if (gap.intersect(new Span(from, from + length)).length() > 0) {
          throw new InputException(
              date
                  + " lies in a gap of the log, from "
                  + gap.format(jobs.clock())
                  + ". Try a day for which it has jobs.");
        }
      }
      String name =
          jobs.clock().dated()
              ? jobs.clock()
                  .local(from)
                  .format(DateTimeFormatter.ofPattern("EEE yyyy-MM-dd HH:mm", Locale.ENGLISH))
              : jobs.clock().format(from);
      ends.put(
          Change.adding(
              name,
              new PartConfig(
                  "planned stop",
                  PluginConfig.of("maintenance")
                      .with("from", jobs.clock().format(from))
                      .with("length", Durations.exact(length))
                      .with("group", inputs.get(GROUP)))),
          from + length);
    }
    return ends;
  }

  private static DataTable table(List<Effect> effects, Map<Change, Long> ends) {
    TableOf<Effect> rows =
        new TableOf<>(effects)
            .text(
                new Field("date", "Stop from", Unit.TEXT, "When it begins."),
                effect -> effect.change().name())
            .number(WAITING, effect -> -effect.gain(Metrics.TOTAL_WAIT));
    Stream.of(LOST, LOST_GPUS)
        .limit(Holdings.hasGpus(effects.get(0).result().jobs()) ? 2 : 1)
        .forEach(
            field ->
                rows.number(
                    field,
                    effect ->
                        lost(effect, ends.getOrDefault(effect.change(), 0L), field == LOST_GPUS)));
    if (effects.stream().anyMatch(Effect::dropsMore)) {
      rows.number(Metrics.DROPPED.field(), effect -> effect.after(Metrics.DROPPED));
    }
    return rows.build("Extra waiting by date", LogClock.UNDATED);
  }

  private static String losses(DataTable table, int row) {
    return table.column(LOST.id()).format(row, table.clock())
        + " core-hours"
        + table
            .find(LOST_GPUS.id())
            .map(gpus -> " and " + gpus.format(row, table.clock()) + " GPU-hours")
            .orElse("");
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    long length = inputs.get(LENGTH);
    Map<Change, Long> ends = stops(inquiry, inputs);
    List<Effect> effects = inquiry.compare(List.copyOf(ends.keySet()));
    Effect best = Effect.best(effects, effect -> effect.gain(Metrics.TOTAL_WAIT));
    List<Effect> others =
        effects.stream()
            .filter(effect -> !effect.equals(best))
            .sorted(Comparator.comparingDouble(effect -> -effect.gain(Metrics.TOTAL_WAIT)))
            .toList();
    boolean undercut =
        others.stream()
            .anyMatch(other -> other.gain(Metrics.TOTAL_WAIT) > best.gain(Metrics.TOTAL_WAIT));
    DataTable table = table(effects, ends);
    Function<Effect, String> cost = effect -> losses(table, effects.indexOf(effect));
    Answer answer =
        Answer.of(
                "Of "
                    + Unit.count(effects.size(), "date")
                    + (undercut ? ", leaving out those that reject or kill more work" : "")
                    + ", a stop of "
                    + Durations.format(length)
                    + " adds least waiting from "
                    + best.change().name()
                    + ": it loses "
                    + cost.apply(best)
                    + ", draining included, and the "
                    + best.words(Metrics.MEAN_WAIT)
                    + ".",
                Answer.Lead.to("Utilisation", best.change()))
            .chart(
                "How much longer all jobs together wait, by the date of the stop.",
                () -> Figures.bars(table, "", effects.indexOf(best)))
            .chart(
                "The core-hours that are lost to the stop and to draining for it.",
                () ->
                    Figures.bars(table.with("Lost work by date", LOST), "", effects.indexOf(best)))
            .table(table)
            .caveat(
                "The dates are the log's own, so plan for a day with a like load. Lost hours are those that stand idle; the work is done later.");
    return others.isEmpty()
        ? inquiry.conclude(answer, best, Metrics.MEAN_WAIT)
        : against(inquiry, answer, best, others, cost);
  }

  /** The others come by rising wait. */
  private static Answer against(
      Inquiry inquiry,
      Answer answer,
      Effect best,
      List<Effect> others,
      Function<Effect, String> cost) {
    Change rival = others.get(0).change();
    Effect worst = others.get(others.size() - 1);
    return answer
        .and(
            "Of the others, "
                + worst.change().name()
                + " adds most: it loses "
                + cost.apply(worst)
                + " and the mean wait is "
                + Durations.format(worst.after(Metrics.MEAN_WAIT))
                + ". "
                + dropped(best, others),
            Answer.Lead.to("Utilisation", worst.change()))
        .and(
            inquiry
                .sureness(rival, best.change(), Metrics.MEAN_WAIT, results -> results)
                .replaceFirst("^In ", "Against " + rival.name() + ", in "),
            Answer.Lead.to("Comparison", rival));
  }

  private static String dropped(Effect best, List<Effect> others) {
    if (best.dropsMore()) {
      return "Even the best date rejects or kills "
          + Unit.count((long) best.after(Metrics.DROPPED), "job")
          + ".";
    }
    long dropping = others.stream().filter(Effect::dropsMore).count();
    return dropping == 0
        ? "No date rejects or kills more work."
        : "More work is rejected or killed on "
            + Unit.count(dropping, "other date")
            + ", but not on the best.";
  }
}
