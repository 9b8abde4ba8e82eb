package org.schedwright.energy.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.Metrics;
import org.schedwright.charts.Viewport;
import org.schedwright.energy.internal.accounts.Bill;
import org.schedwright.energy.internal.steps.PowerCap;
import org.schedwright.model.LogClock;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Wording;

/** What a power cap costs in waiting. */
public final class LivingUnderACap extends EnergyQuestion {
  private static final Setting<Double> CAP =
      Setting.number("cap", "Cap", 0, 0, 1e9)
          .usually(0, 1000)
          .unit("kW")
          .help("On the whole site's draw; 0 for 90% of today's peak.");

  public LivingUnderACap() {
    super(
        "power-cap",
        "Can we live under a power cap?",
        "What a cap on the site's draw costs in waiting.",
        CAP,
        PowerCap.SERIES);
  }

  @Override
  Answer answer(Inquiry inquiry, Settings inputs, Change model) {
    double peak = Measurements.of(inquiry.today()).getOrDefault(Bill.PEAK.id(), 0.0);
    double wanted = inputs.get(CAP) > 0 ? inputs.get(CAP) : round(0.9 * peak);
    String series = inputs.get(PowerCap.SERIES);
    DoubleFunction<Change> capped =
        cap ->
            withStep(
                "a cap of " + Unit.NUMBER.format(cap, LogClock.UNDATED) + " kW",
                PowerCap.ID,
                Map.of("cap", Double.toString(cap), "series", ""),
                model);
    Effect chosen =
        inquiry.confirm(
            inquiry
                .compare(
                    List.of(
                        series.isEmpty()
                            ? capped.apply(wanted)
                            : withStep("that cap", PowerCap.ID, Map.of("series", series), model)))
                .get(0));
    List<Effect> effects = new ArrayList<>(List.of(chosen));
    if (series.isEmpty()) {
      effects.addAll(
          0,
          inquiry.compare(
              DoubleStream.of(1.1, 1.05)
                  .mapToObj(part -> capped.apply(round(part * wanted)))
                  .toList()));
    }
    DataTable table =
        Effect.table(
            "Mean wait by cap", "Cap", effects, Metrics.MEAN_WAIT, Bill.PEAK, Metrics.UTILISATION);
    Metric metric = chosen.yardstick();
    return inquiry.conclude(
        Answer.of(
                Wording.headline(chosen.change().name(), chosen.ruling(metric)),
                Answer.Lead.to(EnergyAnalysis.VIEW, chosen.change()))
            .figure(chosen.figure(Bill.PEAK))
            .action("Set " + chosen.change().name(), chosen.change())
            .chart(
                "What the site draws over time, with and without the cap.",
                () ->
                    EnergyCharts.power(
                        new Viewport(chosen.results(), 480, 300, OptionalLong.empty())))
            .table(table)
            .caveat("The scheduler cannot know what a job will draw, so it plans with full load."),
        chosen,
        metric);
  }

  private static double round(double kilowatts) {
    return BigDecimal.valueOf(kilowatts).round(new MathContext(3)).doubleValue();
  }
}
