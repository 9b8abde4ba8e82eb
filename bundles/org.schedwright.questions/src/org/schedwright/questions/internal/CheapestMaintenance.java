package org.schedwright.questions.internal;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Period;
import org.schedwright.model.Span;
import org.schedwright.model.Words;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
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
import org.schedwright.study.Wording;

/** What a stop costs on each of some dates. */
public final class CheapestMaintenance extends AbstractPlugin implements Question {
  private static final Setting<Long> LENGTH =
      Setting.duration("length", "Length", 8 * Durations.HOUR, Durations.SECOND, Durations.MAX)
          .usually(Durations.HOUR, 3 * Durations.DAY)
          .help("How long the stop lasts.");
  private static final Setting<String> DATES =
      Setting.text("dates", "Dates to try", "")
          .as(Setting.Form.DATES)
          .naming(Naming.NONE)
          .help(
              "With commas between them, such as 2025-08-12 08:00. Empty is the next six weeks. Dates within the log are tried on its own jobs.");
  private static final Setting<String> GROUP =
      Setting.text("group", "Node group", "")
          .as(Setting.Form.NAME)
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
        "The coming day on which a stop adds the least waiting, and the work that it loses.",
        LENGTH,
        DATES,
        GROUP);
  }

  @Override
  public int listPosition() {
    return 5;
  }

  @Override
  public Topic topic() {
    return Topic.PLANNING;
  }

  @Override
  public Map<String, List<String>> options(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    return Map.of(
        DATES.key(),
        List.of(jobs.clock().formatDay(jobs.lastSubmit() + Durations.WEEK) + " 08:00"),
        GROUP.key(),
        inquiry.scenario().machine(inquiry.progress()).groups().stream()
            .map(NodeGroup::name)
            .toList());
  }

  /**
   * A log that is too short for a future gets mornings of its own, on different days of the week.
   */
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
                    jobs.clock().dated() && time % Durations.MINUTE == 0
                        ? jobs.clock().formatMinute(time)
                        : jobs.clock().format(time))
            .distinct()
            .collect(Collectors.joining(", "));
    return inquiry
        .scenario()
        .value(SiteSettings.CORES)
        .map(
            cores ->
                Map.of(
                    DATES.key(),
                    ComingStops.arePossible(inquiry, jobs) ? "" : dates,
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
                + ". Coming dates need four weeks of log, and cannot be mixed with past ones.");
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
      ends.put(stop(name, jobs.clock().format(from), inputs), from + length);
    }
    return ends;
  }

  private static Change stop(String name, String from, Settings inputs) {
    return Change.adding(
        name,
        new PartConfig(
            "planned stop",
            PluginConfig.of("maintenance")
                .with("from", from)
                .with("length", Durations.exact(inputs.get(LENGTH)))
                .with("group", inputs.get(GROUP))));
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

  /** The lost hours on the date of a row. */
  private static List<KeyFigure> losses(DataTable table, int row) {
    return Stream.of(LOST, LOST_GPUS)
        .flatMap(field -> table.find(field.id()).stream())
        .map(
            column ->
                KeyFigure.of(new Metric(column.field(), Metric.Better.LOWER), column.number(row)))
        .toList();
  }

  private static String inWords(List<KeyFigure> losses) {
    return Words.list(
        losses.stream()
            .map(
                lost ->
                    Unit.count(
                        (long) lost.after(),
                        lost.metric().field() == LOST ? "core-hour" : "GPU-hour"))
            .toList());
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    JobTable jobs = inquiry.today().jobs();
    List<Long> dates =
        Setting.names(inputs.get(DATES)).stream().map(date -> jobs.instant(date, 0)).toList();
    if (ComingStops.arePossible(inquiry, jobs)
        && dates.stream().allMatch(date -> date > jobs.lastSubmit())) {
      var coming = new ComingStops(inquiry, inputs.get(LENGTH), dates);
      return coming.answer(
          day -> stop(coming.name(day), jobs.clock().format(day), inputs),
          (effect, end) -> lost(effect, end, false),
          WAITING,
          LOST);
    }
    Map<Change, Long> ends = stops(inquiry, inputs);
    List<Effect> effects = inquiry.compare(List.copyOf(ends.keySet()));
    List<Effect> ranked = Effect.ranked(effects, effect -> effect.gain(Metrics.TOTAL_WAIT));
    Effect best = ranked.get(0);
    DataTable table = table(effects, ends);
    int row = effects.indexOf(best);
    String stop =
        "a stop of " + Durations.format(inputs.get(LENGTH)) + " from " + best.change().name();
    Answer answer =
        ranked.size() == 1 ? onOneDate(inquiry, best, stop) : onTheBestDate(inquiry, ranked);
    for (KeyFigure lost : losses(table, row)) {
      answer = answer.figure(lost);
    }
    Effect worst = ranked.get(ranked.size() - 1);
    return answer
        .trial("Try " + stop, best.change())
        .and(
            Words.sentence(stop + " loses " + inWords(losses(table, row)) + ", draining included"),
            Answer.Lead.to("Utilisation", best.change()))
        .and(
            worst.equals(best)
                ? ""
                : "The worst date is "
                    + worst.change().name()
                    + (worst.dropsMore()
                        ? ", which rejects or kills more jobs."
                        : ", with a mean wait of "
                            + Durations.format(worst.after(Metrics.MEAN_WAIT))
                            + "."),
            Answer.Lead.to("Utilisation", worst.change()))
        .chart(
            "How much longer all jobs together wait, by the date of the stop.",
            () -> Figures.bars(table, "", row))
        .chart(
            "The core-hours that are lost to the stop and to draining for it.",
            () -> Figures.bars(table.with("Lost work by date", LOST), "", row))
        .table(table)
        .caveat(
            "The dates are the log's own, so plan for a day with a like load. Lost hours are those that stand idle; the work is done later.");
  }

  /** The others come by rising wait. */
  private static Answer onOneDate(Inquiry inquiry, Effect only, String stop) {
    Effect sure = inquiry.confirm(only);
    Answer answer =
        Answer.of(
            Wording.headline(stop, sure.ruling(Metrics.MEAN_WAIT)),
            Answer.Lead.to("Comparison", only.change()));
    return inquiry.conclude(answer, sure, Metrics.MEAN_WAIT);
  }

  /** What is judged is whether the best date beats the next. */
  private static Answer onTheBestDate(Inquiry inquiry, List<Effect> ranked) {
    Effect best = ranked.get(0);
    Effect next = ranked.get(1);
    Effect lead = inquiry.confirm(next, best);
    Ruling ruling = lead.ruling(Metrics.MEAN_WAIT);
    String dates = Unit.count(ranked.size(), "date");
    String name = best.change().name();
    boolean stands = ruling.helps() || next.dropsMore();
    String headline =
        stands
            ? "Stop on a day like " + name + ": of " + dates + ", it adds the least waiting."
            : "Stop on a day like "
                + name
                + " or "
                + next.change().name()
                + ": of "
                + dates
                + ", these add the least waiting.";
    boolean few =
        ruling.doubt() == Ruling.Doubt.FEW_JOBS && !Judge.hasEnoughJobs(lead.results(), 1);
    KeyFigure wait = ruling.figure();
    return Answer.of(
            few
                ? "Too few jobs to tell, though the best date for these is " + name + "."
                : headline,
            Answer.Lead.to("Utilisation", best.change()))
        .trusted(
            few
                ? Trust.NONE
                : (ruling.helps() ? ruling.trust() : Trust.DIRECTION)
                    .atMost(lead.evidence().most()))
        .figure(
            new KeyFigure(
                Metrics.MEAN_WAIT,
                best.before(Metrics.MEAN_WAIT),
                wait.after(),
                wait.low(),
                wait.high()))
        .figure(best.figure(Metrics.DROPPED))
        .and(dropped(best, ranked))
        .because("The best date is set against the next best, " + next.change().name() + ".")
        .because(inquiry.grounds(lead, ruling));
  }

  private static String dropped(Effect best, List<Effect> all) {
    if (best.dropsMore()) {
      return "Even the best date rejects or kills "
          + Unit.count((long) best.after(Metrics.DROPPED), "job")
          + ".";
    }
    long dropping = all.stream().filter(Effect::dropsMore).count();
    return dropping == 0
        ? ""
        : Unit.count(dropping, "other date", "is", "are")
            + " passed over for rejecting or killing more work.";
  }
}
