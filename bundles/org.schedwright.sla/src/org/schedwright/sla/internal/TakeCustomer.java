package org.schedwright.sla.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
import org.schedwright.analysis.Verdict;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Money;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.audit.Audit;
import org.schedwright.sla.internal.audit.Lateness;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/** What a new customer does to the promises already made, and the price at which they pay. */
public final class TakeCustomer extends AbstractPlugin implements Question {
  private static final Setting<Double> RUNNING =
      Setting.money("cost", "Our cost of a core-hour", 0)
          .usually(0, 0.1)
          .help("What a busy core costs beyond an idle one, such as its electricity.");
  private static final Setting<Double> VALUE =
      Setting.money("valueOfTime", "Cost of an hour's waiting", 0)
          .usually(0, 0.05)
          .help(
              "What it is worth, for each of its cores, that one of today's jobs waits an hour longer.");
  private static final Metric EVEN =
      new Metric(
          "breakEvenPrice",
          "Price at which it pays",
          Unit.MONEY,
          Metric.Better.LOWER,
          "For a core-hour: the added penalties, costs and waiting and the lost revenue, over the customer's work.");
  private static final Metric THEIRS =
      new Metric(
          "customerWait",
          "Their 95% wait",
          Unit.DURATION,
          Metric.Better.LOWER,
          "What 95% of the new customer's jobs stay within.");

  public TakeCustomer() {
    super(
        "customer",
        "Can we take this customer?",
        "What their work does to the promises already made, and the price at which it pays.",
        NewCustomer.HOURS,
        NewCustomer.CLASS,
        NewCustomer.LIKE,
        RUNNING,
        VALUE);
  }

  @Override
  public int listPosition() {
    return 9;
  }

  @Override
  public Topic topic() {
    return Topic.SERVICE;
  }

  private static List<String> classes(Inquiry inquiry) {
    return Enforcement.classPaths(inquiry.scenario()).stream().map(Enforcement::className).toList();
  }

  private static double lastPrice(Inquiry inquiry) {
    List<String> paths = Enforcement.classPaths(inquiry.scenario());
    return Enforcement.number(inquiry.scenario(), paths.get(paths.size() - 1) + "price");
  }

  /** Of today's jobs, each counted by its cores. */
  private static double addedHoursOfWaiting(Effect effect) {
    int[] own = effect.results().rows(1, FilteredResults.Scope.COMPARED);
    int[] base = effect.results().against(1).rows(0, FilteredResults.Scope.COMPARED);
    Attempts before = effect.results().get(0).attempts();
    return IntStream.range(0, own.length)
            .mapToDouble(
                i ->
                    (double) before.cores()[base[i]]
                        * (effect.result().attempts().waited(own[i]) - before.waited(base[i])))
            .sum()
        / Durations.HOUR;
  }

  @Override
  public Map<String, List<String>> options(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    return Map.of(
        NewCustomer.CLASS.key(),
        classes(inquiry),
        NewCustomer.LIKE.key(),
        NewCustomer.GROUPS.stream()
            .flatMap(field -> jobs.texts(field).names().stream().sorted())
            .distinct()
            .toList());
  }

  /** A twentieth of today's work, in the best class. */
  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    return classes(inquiry).stream()
        .findFirst()
        .map(
            best ->
                Map.of(
                    VALUE.key(),
                    VALUE.spell(lastPrice(inquiry) / 10),
                    NewCustomer.CLASS.key(),
                    best,
                    NewCustomer.HOURS.key(),
                    BigDecimal.valueOf(
                            NewCustomer.monthlyWork(jobs, NewCustomer.models(jobs, "")) / 20)
                        .round(new MathContext(1))
                        .toPlainString()));
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "It needs the promises that were already made. Choose Edit > New Contract, or ask “Which classes can we offer?”.";
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    String wanted = inputs.get(NewCustomer.CLASS);
    if (!classes(inquiry).contains(wanted) || inputs.get(NewCustomer.HOURS) == 0) {
      throw new InputException(
          "Give the customer's core-hours, and one of the classes "
              + Words.list(classes(inquiry))
              + ".");
    }
    Change enforcing = Enforcement.of(inquiry);
    Change taking =
        Change.of(
                "with the customer",
                Stream.of(NewCustomer.HOURS, NewCustomer.CLASS, NewCustomer.LIKE)
                    .collect(
                        Collectors.toMap(
                            setting -> "workload." + NewCustomer.ID + "." + setting.key(),
                            setting -> String.valueOf(inputs.get(setting)))))
            .then(enforcing);
    List<Effect> both = inquiry.compare(List.of(enforcing, taking));
    // One that cannot run is left out of the list, and says why when it is run alone.
    Effect sure =
        inquiry.confirm(
            both.get(0), both.size() > 1 ? both.get(1) : inquiry.compare(List.of(taking)).get(0));
    return tell(inquiry, inputs, sure, taking)
        .and("The site runs under " + enforcing.name() + " on both sides.");
  }

  /** What the customer's jobs came to. They follow the log's own. */
  private record Work(double hours, double paid, double longWait) {
    static Work of(Effect effect) {
      ScenarioResult with = effect.result();
      Attempts attempts = with.attempts();
      int[] theirs =
          Rows.where(
              with.index().started(),
              row -> row >= effect.results().get(0).jobs().size() && row < with.jobs().size());
      double hours = StatUtils.sum(Rows.values(theirs, attempts::coreHours));
      Agreements agreements = Agreements.of(with.schedule());
      double paid =
          StatUtils.sum(
              Rows.values(
                  theirs,
                  job ->
                      agreements.granted()[job] < 0
                          ? 0
                          : agreements.classes().get(agreements.granted()[job]).price()
                              * attempts.coreHours(job)));
      if (hours == 0) {
        throw new InputException(
            "None of the customer's jobs runs. Give more core-hours, or another group for them to be like.");
      }
      return new Work(hours, paid, StatUtils.percentile(Rows.values(theirs, attempts::waited), 95));
    }
  }

  private static Answer tell(Inquiry inquiry, Settings inputs, Effect sure, Change taking) {
    Work work = Work.of(sure);
    double hours = work.hours;
    double paid = work.paid;
    double even =
        inputs.get(RUNNING)
            + Math.max(
                0,
                Math.round(
                        paid - sure.gain(Audit.NET) + inputs.get(VALUE) * addedHoursOfWaiting(sure))
                    / hours);
    Answer.Lead lead = Answer.Lead.to("SLA", taking);
    DataTable waits = waits(sure, inquiry);
    return Answer.of(headline(sure, inputs.get(NewCustomer.CLASS), even, paid / hours), lead)
        .trusted(
            (sure.ruling(Audit.VIOLATIONS).verdict() == Verdict.UNCLEAR
                        && sure.gain(Audit.VIOLATIONS) != 0
                    ? Trust.DIRECTION
                    : Trust.SIZE)
                .atMost(Judge.trustIn(inquiry.today())))
        .figure(sure.figure(Audit.VIOLATIONS))
        .figure(sure.figure(Audit.ATTAINMENT))
        .figure(KeyFigure.of(EVEN, even))
        .figure(KeyFigure.of(THEIRS, work.longWait))
        .figure(sure.figure(Metrics.MEAN_WAIT))
        .figure(sure.figure(Audit.NET))
        .trial("Try it with the customer", taking)
        .and(
            "For the jobs that are there today, the "
                + Wording.change(sure.figure(Metrics.MEAN_WAIT))
                + ". The price counts that at "
                + Money.format(inputs.get(VALUE))
                + " for each core that waits an hour.",
            lead)
        .and(
            "They get "
                + Unit.count(Math.round(hours), "core-hour")
                + " over the log, and pay "
                + Money.format(paid)
                + " at today's prices.")
        .because(inquiry.grounds(sure, sure.ruling(Metrics.MEAN_WAIT)))
        .caveat(
            "Their jobs are copies of the log's own, moved to other weeks, and share their class's budget.")
        .chart(
            "The mean wait of today's jobs in each class, without and with the customer.",
            () -> Figures.dots(waits, "", "Mean wait"))
        .table(waits);
  }

  private static String headline(Effect effect, String wanted, double even, double price) {
    long broken = Math.round(-effect.gain(Audit.VIOLATIONS));
    if (effect.dropsMore()) {
      return "Do not take them as " + wanted + ": more jobs would be rejected or killed.";
    }
    String promises =
        broken <= 0
            ? "no further promise breaks"
            : Unit.count(broken, "more promise", "breaks", "break");
    return even > price
        ? "Take them as "
            + wanted
            + " only for "
            + Money.format(even)
            + " a core-hour or more: "
            + promises
            + ", and other jobs wait longer."
        : "Take them as "
            + wanted
            + ": "
            + promises
            + ", and "
            + (even == 0
                ? "any price pays."
                : "it pays from " + Money.format(even) + " a core-hour.");
  }

  private static DataTable waits(Effect effect, Inquiry inquiry) {
    List<String> classes = Enforcement.classPaths(inquiry.scenario());
    Function<String, Metric> metric =
        path ->
            Comparison.of(effect.results()).metrics().stream()
                .filter(known -> known.id().equals(path + Metrics.MEAN_WAIT.id()))
                .findFirst()
                .orElse(Metrics.MEAN_WAIT);
    return new TableOf<>(classes)
        .text(Lateness.CLASS, Enforcement::className)
        .number(
            new Field("without", "without", Unit.DURATION, "The mean wait today."),
            path -> effect.before(metric.apply(path)))
        .number(
            new Field(
                "with", "with the customer", Unit.DURATION, "The mean wait of the same jobs."),
            path -> effect.after(metric.apply(path)))
        .build("Mean wait by class", LogClock.UNDATED);
  }
}
