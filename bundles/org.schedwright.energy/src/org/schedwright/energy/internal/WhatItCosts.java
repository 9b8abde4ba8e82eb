package org.schedwright.energy.internal;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figures;
import org.schedwright.charts.Viewport;
import org.schedwright.energy.internal.accounts.Bill;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Wording;

/** What the machine draws, emits and costs, and who causes it. */
public final class WhatItCosts extends EnergyQuestion {
  public WhatItCosts() {
    super(
        "energy",
        "What does the machine cost and emit?",
        "Energy, carbon and money, and who causes them.");
  }

  @Override
  Answer answer(Inquiry inquiry, Settings inputs, Change model) {
    FilteredResults results =
        FilteredResults.of(List.of(inquiry.record().orElseGet(inquiry::today)), 0);
    Bill bill = Bill.ofLead(results);
    Map<Metric, Double> metrics = bill.metrics();
    Answer.Lead lead = Answer.Lead.to(EnergyAnalysis.VIEW, model);
    List<KeyFigure> yearly =
        Stream.of(Bill.ENERGY, Bill.COST, Bill.CARBON)
            .filter(metrics::containsKey)
            .map(
                metric ->
                    yearly(
                        KeyFigure.of(metric, metrics.getOrDefault(metric, Double.NaN)),
                        bill.period.length()))
            .toList();
    String cost =
        metrics.containsKey(Bill.COST)
            ? " for " + Wording.about(yearly.get(1).after(), Unit.MONEY)
            : "";
    String headline =
        "The site draws about "
            + Wording.about(yearly.get(0).after(), Unit.NUMBER)
            + " kWh a year"
            + cost
            + ", and "
            + Wording.about(metrics.getOrDefault(Bill.IDLE, 0.0), Unit.FRACTION)
            + " of that goes to idle nodes.";
    Answer answer =
        Stream.concat(
                yearly.stream(),
                metrics.entrySet().stream().map(one -> KeyFigure.of(one.getKey(), one.getValue())))
            .reduce(Answer.of(headline, lead), Answer::figure, (one, other) -> other)
            .trusted(Trust.SIZE)
            .trial("Add this power model to the site", model)
            .and(
                "Over the log's "
                    + Wording.about(bill.period.length(), Unit.DURATION)
                    + " it takes "
                    + amounts(metric -> metrics.getOrDefault(metric, Double.NaN))
                    + ".",
                lead)
            .chart(
                "What the site draws over time.",
                () -> EnergyCharts.power(new Viewport(results, 480, 300, OptionalLong.empty())));
    return results.get(0).jobs().has(JobFields.USER)
        ? withPayers(answer, results, bill, lead)
        : answer;
  }

  private Answer withPayers(Answer answer, FilteredResults results, Bill bill, Answer.Lead lead) {
    Map<Metric, Double> metrics = bill.metrics();
    DataTable table = EnergyCharts.byPayer(results);
    return answer
        .and(
            "The largest "
                + table.columns().get(0).field().id()
                + " is "
                + table.columns().get(0).format(0, table.clock())
                + ", with "
                + amounts(
                    metric ->
                        table.find(metric.id()).map(column -> column.number(0)).orElse(Double.NaN))
                + ", or "
                + Unit.FRACTION.format(
                    table.columns().get(1).number(0) / metrics.getOrDefault(Bill.ENERGY, 1.0),
                    table.clock())
                + " of all.",
            lead)
        .chart("Whose jobs drew most.", () -> Figures.bars(table.head(10), "", 0))
        .table(table)
        .table(bill.by(JobFields.USER));
  }
}
