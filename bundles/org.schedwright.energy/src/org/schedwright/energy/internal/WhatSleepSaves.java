package org.schedwright.energy.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.charts.Figures;
import org.schedwright.energy.internal.accounts.Bill;
import org.schedwright.energy.internal.steps.PowerDown;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Wording;

/** What powering idle nodes down saves, and who waits for it. */
public final class WhatSleepSaves extends EnergyQuestion {
  private static final long[] MINUTES = {1, 5, 15, 30, 60, 120, 240};

  public WhatSleepSaves() {
    super(
        "power-down",
        "What would powering down save?",
        "And who would wait, by the idle time before a node goes down.",
        PowerDown.AFTER,
        PowerDown.BOOT);
  }

  @Override
  Answer answer(Inquiry inquiry, Settings inputs, Change model) {
    String prefix = "policy." + PowerDown.ID + ".";
    inquiry
        .scenario()
        .value(prefix + "enabled")
        .ifPresent(on -> inquiry.scenario().set(prefix + "enabled", "false"));
    long wanted = inputs.get(PowerDown.AFTER);
    List<Long> times = timesBeside(wanted);
    List<Effect> effects =
        inquiry.compare(
            times.stream()
                .map(
                    time ->
                        withStep(
                            "power-down after " + Durations.format(time),
                            PowerDown.ID,
                            Map.of(
                                "after",
                                Durations.exact(time),
                                "boot",
                                Durations.exact(inputs.get(PowerDown.BOOT))),
                            model))
                .toList());
    Effect chosen = inquiry.confirm(effects.get(times.indexOf(wanted)));
    DataTable table = table(effects, times);
    var sweep =
        new Answer.Sweep(
            "Idle time", prefix + "after", times.stream().map(Durations::exact).toList());
    Ruling saving = chosen.ruling(Bill.ENERGY);
    long period = chosen.results().period(0).length();
    Answer answer =
        Answer.of(headline(chosen, saving), Answer.Lead.to(EnergyAnalysis.VIEW, chosen.change()))
            .figure(yearly(saving.figure(), period))
            .figure(yearly(chosen.figure(Bill.COST), period))
            .figure(chosen.figure(Metrics.MEAN_WAIT))
            .figure(saving.figure())
            .figure(chosen.figure(Bill.COST))
            .figure(chosen.figure(Bill.CARBON))
            .action("Set " + chosen.change().name(), chosen.change())
            .and(
                chosen.gain(Bill.ENERGY) > 0
                    ? "That saves "
                        + amounts(
                            metric ->
                                yearly(KeyFigure.of(metric, chosen.gain(metric)), period).after())
                        + " a year."
                    : "")
            .and(range(effects, times), Answer.Lead.toSweep(chosen.change(), sweep))
            .chart(
                "What each idle time saves, against the wait that it adds.",
                () -> Figures.scatter(table, "Lower right is better"))
            .table(table);
    return inquiry.conclude(answer, chosen, Bill.ENERGY);
  }

  private static Field saved(Metric metric) {
    return new Field(
        metric.id() + "Saved",
        "Saved: " + Unit.inSentence(metric.field().label()),
        metric.field().unit(),
        "Against no power-down.");
  }

  private static String range(List<Effect> effects, List<Long> times) {
    IntFunction<String> saving =
        place ->
            Unit.NUMBER.format(effects.get(place).gain(Bill.ENERGY), LogClock.UNDATED)
                + " kWh after "
                + Durations.format(times.get(place));
    return "The saving goes from "
        + saving.apply(0)
        + " to "
        + saving.apply(times.size() - 1)
        + ".";
  }

  private static DataTable table(List<Effect> effects, List<Long> times) {
    List<Metric> known = Comparison.of(effects.get(0).results()).metrics();
    Metric cost = EnergyCharts.dearest(known);
    TableOf<Effect> rows =
        new TableOf<>(effects)
            .number(saved(cost), effect -> effect.gain(cost))
            .number(
                new Field("addedWait", "Added mean wait", Unit.DURATION, "Against no power-down."),
                effect -> -effect.gain(Metrics.MEAN_WAIT))
            .text(
                new Field("after", "Idle time", Unit.TEXT, "Before a node goes down."),
                effect -> Durations.format(times.get(effects.indexOf(effect))));
    Stream.of(Bill.ENERGY, Bill.CARBON)
        .filter(metric -> metric != cost && known.contains(metric))
        .forEach(metric -> rows.number(saved(metric), effect -> effect.gain(metric)));
    return rows.build("Added wait against saving", LogClock.UNDATED);
  }

  private static String headline(Effect chosen, Ruling saving) {
    String plain = Wording.headline(chosen.change().name(), saving);
    if (!saving.helps()) {
      return plain;
    }
    String saves =
        "Powering down saves about "
            + Wording.about(chosen.gain(Bill.ENERGY) / chosen.before(Bill.ENERGY), Unit.FRACTION)
            + " of the energy";
    return Wording.headline(
        saves + ", and " + Wording.outcome(chosen.ruling(chosen.yardstick())) + ".", saves + ".");
  }

  private static List<Long> timesBeside(long wanted) {
    return LongStream.concat(
            LongStream.of(wanted),
            Arrays.stream(MINUTES).map(minutes -> minutes * Durations.MINUTE))
        .distinct()
        .sorted()
        .boxed()
        .toList();
  }
}
