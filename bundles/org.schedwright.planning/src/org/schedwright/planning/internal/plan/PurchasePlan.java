package org.schedwright.planning.internal.plan;

import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Trust;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Money;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.planning.internal.future.Future;
import org.schedwright.planning.internal.future.PastWeeks;
import org.schedwright.planning.internal.future.Resource;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Generator;
import org.schedwright.study.Inquiry;
import org.schedwright.study.NodeOffer;
import org.schedwright.study.Wording;

/** What becomes of the site with and without purchases, in words and figures. */
final class PurchasePlan {
  private static final Metric MONTHS_LEFT =
      new Metric(
          "monthsLeft",
          "Months until it breaks",
          Unit.COUNT,
          Metric.Better.HIGHER,
          "For how long today's machine keeps the promise. It is the horizon if it never breaks.");
  private static final Metric COST =
      new Metric(
          "planCost",
          "Cost of the plan",
          Unit.MONEY,
          Metric.Better.LOWER,
          "The purchases, and their electricity until the horizon where its price is known.");
  private static final Metric PLANNED_WAIT =
      new Metric(
          "meanWaitWithPlan",
          "Mean wait with the plan",
          Unit.DURATION,
          Metric.Better.LOWER,
          "Over the whole horizon.");
  private static final Metric RENT =
      new Metric(
          "rentCost",
          "Renting instead",
          Unit.MONEY,
          Metric.Better.LOWER,
          "What rented nodes would cost until the horizon, on today's machine.");

  private final Futures futures;
  private final Outcomes outcomes;
  private final Settings inputs;
  private final long promise;
  private final Purchases asItIs;
  private final Purchases purchases;
  private final Outcomes.Paths without;
  private final Outcomes.Paths with;

  /** The first month in which the promise is broken with the expected growth, or the horizon. */
  private final int breaks;

  PurchasePlan(
      Futures futures,
      Outcomes outcomes,
      List<NodeOffer> offers,
      List<Purchases.Order> retirements,
      Settings inputs) {
    this.futures = futures;
    this.outcomes = outcomes;
    this.inputs = inputs;
    promise = inputs.get(WhenWeRunOut.WAIT);
    asItIs = new Purchases(futures, offers, retirements);
    purchases = new Purchases(futures, offers, retirements);
    purchases.plan(
        outcomes, promise, inputs.get(WhenWeRunOut.LEAD), inputs.get(WhenWeRunOut.BUDGET));
    without = outcomes.paths(asItIs::capacity, promise);
    with = purchases.bought().isEmpty() ? without : outcomes.paths(purchases::capacity, promise);
    breaks = firstBreak(asItIs, 0);
  }

  private int firstBreak(Purchases machine, int from) {
    return IntStream.range(from, futures.horizon)
        .filter(
            month ->
                outcomes.lateShare(month, resource -> machine.capacity(resource, month), promise)
                    > 0.05)
        .findFirst()
        .orElse(futures.horizon);
  }

  private String name(double month) {
    LogClock clock = futures.past.log.clock();
    return clock.dated()
        ? clock
            .local(futures.start((int) month) + Future.MONTH / 2)
            .format(DateTimeFormatter.ofPattern("MMMM yyyy", Locale.ENGLISH))
        : "month " + ((int) month + 1);
  }

  private String nodes(int month) {
    return Words.list(
        purchases.bought().stream()
            .filter(order -> order.month() == month)
            .map(order -> Unit.count(order.count(), order.offer().noun()))
            .toList());
  }

  private String whenToOrder(int delivery) {
    int month = delivery - inputs.get(WhenWeRunOut.LEAD);
    return month <= 0 ? "now" : "by " + name(month - 1);
  }

  private Resource scarcest() {
    return Collections.max(
        futures.resources,
        Comparator.comparingDouble(
            resource ->
                outcomes.late(
                    resource,
                    futures.load(resource, breaks),
                    asItIs.capacity(resource, breaks),
                    promise,
                    1)));
  }

  private String headline() {
    if (breaks == futures.horizon) {
      return "Buy nothing: today's machine keeps the promise of "
          + Durations.format(promise)
          + " through "
          + name(breaks - 1)
          + ".";
    }
    String fact =
        breaks == 0
            ? "The promise is broken already, for lack of " + scarcest().noun + "."
            : "We run out of " + scarcest().noun + " in " + name(breaks) + ".";
    return purchases.bought().stream()
        .findFirst()
        .map(
            first ->
                Wording.headline(
                    fact
                        + " Order "
                        + nodes(first.month())
                        + " "
                        + whenToOrder(first.month())
                        + ", and "
                        + Wording.about(purchases.cost(), Unit.MONEY)
                        + " of nodes in all.",
                    fact
                        + " Order "
                        + nodes(first.month())
                        + " "
                        + whenToOrder(first.month())
                        + ".",
                    fact))
        .orElse(
            fact
                + (inputs.get(WhenWeRunOut.LEAD) >= futures.horizon
                    ? " No order arrives within the horizon."
                    : " The budget buys no node."));
  }

  private String growth() {
    List<String> rates =
        futures.resources.stream()
            .map(
                resource -> {
                  PastWeeks.Trend trend = futures.growth.trend(resource);
                  return Math.round(100 * Math.expm1(trend.rate()))
                      + "% a year"
                      + (futures.resources.size() > 1 ? " for " + resource.noun : "")
                      + (trend.error() == 0
                          ? ""
                          : " (by the log, give or take "
                              + Math.round(128 * trend.error())
                              + " points)");
                })
            .toList();
    return "Demand grows by " + Words.list(rates) + ".";
  }

  private String range(KeyFigure left) {
    if (left.low() >= futures.horizon) {
      return "";
    }
    return "The promise that 95% of jobs start within "
        + Durations.format(promise)
        + " breaks "
        + (left.high() >= futures.horizon
            ? "in " + name(left.low()) + " at the soonest."
            : left.low() == left.high()
                ? "in " + name(left.low()) + "."
                : "between " + name(left.low()) + " and " + name(left.high()) + ".");
  }

  private DataTable schedule() {
    return new TableOf<>(purchases.bought())
        .text(
            new Field("order", "Order", Unit.TEXT, "When to order."),
            order -> whenToOrder(order.month()))
        .text(
            new Field("delivery", "In service", Unit.TEXT, "From when the nodes are needed."),
            order -> name(order.month()))
        .text(
            new Field("type", "Type", Unit.TEXT, "What is bought."), order -> order.offer().name())
        .number(new Field("count", "Count", Unit.COUNT, "How many."), Purchases.Order::count)
        .number(new Field("cost", "Cost", Unit.MONEY, "At today's prices."), Purchases.Order::cost)
        .build("The purchases", LogClock.UNDATED);
  }

  Answer answer() {
    KeyFigure ways = WhenWeRunOut.band(MONTHS_LEFT, Double.NaN, without.breaks());
    var left =
        new KeyFigure(
            MONTHS_LEFT,
            Double.NaN,
            breaks,
            Math.min(breaks, Math.floor(ways.low())),
            Math.max(breaks, Math.ceil(ways.high())));
    var fan = new Fan(futures, without, with, purchases.bought(), promise);
    Change future = Change.of("the next " + Unit.count(futures.horizon, "month"), futures.whole());
    Answer answer =
        Answer.of(headline(), Answer.Lead.NOWHERE)
            .trusted(Trust.SIZE)
            .figure(left)
            .figure(
                WhenWeRunOut.band(
                    Metrics.MEAN_WAIT, Outcomes.recorded(futures.past), without.meanWaits()))
            .and(
                growth(),
                Answer.Lead.toSweep(
                    future,
                    new Answer.Sweep(
                        "Futures", Futures.path(Generator.SEED), List.of("1", "2", "3", "4"))))
            .and(range(left))
            .chart(
                "The wait that 95% of jobs stay within, on today's machine and with the plan.",
                fan::figure)
            .caveat(
                "We assume that new work is like today's, and comes whatever the waits are. Users do send less to a machine that is too full.");
    return (purchases.bought().isEmpty()
            ? answer.trial("Open a future", future)
            : withOrders(answer))
        .table(fan.table());
  }

  private Answer withOrders(Answer answer) {
    List<Integer> months =
        purchases.bought().stream().map(Purchases.Order::month).distinct().toList();
    int lapses = firstBreak(purchases, months.get(0));
    return answer
        .figure(WhenWeRunOut.band(PLANNED_WAIT, Double.NaN, with.meanWaits()))
        .action(
            "Add " + nodes(months.get(0)),
            purchases.machineIn(months.get(0)).named("the first purchase"))
        .and(
            months.size() == 1
                ? ""
                : Unit.count(months.size() - 1, "more order", "follows", "follow")
                    + ", the next "
                    + whenToOrder(months.get(1))
                    + ": "
                    + nodes(months.get(1))
                    + ".")
        .and(
            lapses == futures.horizon
                ? ""
                : "Even so, the promise breaks in "
                    + name(lapses)
                    + (inputs.get(WhenWeRunOut.BUDGET) > 0
                        ? ", since the budget is spent."
                        : ", since more nodes do not help there."))
        .table(schedule());
  }

  /** With the whole cost, a replay of the planned machine, and renting beside it. */
  Answer proven(Answer answer, Inquiry inquiry) {
    if (purchases.bought().isEmpty()) {
      return answer;
    }
    Proof proof =
        Proof.of(
            futures, purchases, asItIs, Math.min(breaks, futures.horizon - 1), promise, inputs);
    double power =
        inquiry.plugins().all(Analysis.class).stream()
                .flatMapToDouble(analysis -> analysis.hourlyCost(inquiry.today()).stream())
                .sum()
            * purchases.addedMachineHours();
    double cost = purchases.cost() + power;
    String beside =
        proof.keptByRent() > 1.5 * promise
            ? "does not keep the promise"
            : proof.rent() < cost
                ? "is cheaper until then, though bought nodes last longer"
                : "is dearer";
    return answer
        .figure(KeyFigure.of(COST, cost))
        .figure(KeyFigure.of(RENT, proof.rent()))
        .trusted(proof.kept() > 2 * promise ? Trust.DIRECTION : Trust.SIZE)
        .trial("Rent nodes for the jobs that wait too long", proof.renting())
        .and(
            "Renting the peaks in place of buying costs about "
                + Wording.about(proof.rent(), Unit.MONEY)
                + " through "
                + name(futures.horizon - 1)
                + ", and "
                + beside
                + ".")
        .because(
            "In two replays of the last month on the planned machine, 95% of jobs started within "
                + Wording.about(proof.kept(), Unit.DURATION)
                + ".")
        .caveat(
            power > 0
                ? "The cost includes "
                    + Wording.about(power, Unit.MONEY)
                    + " of electricity for the new nodes."
                : "The cost leaves out electricity, since the platform has no power model with a price.")
        .caveat(
            "Rent is taken as "
                + Money.format(inputs.get(Proof.CORE_RENT))
                + " for a core-hour, and "
                + Money.format(inputs.get(Proof.GPU_RENT))
                + " for a GPU-hour.");
  }
}
