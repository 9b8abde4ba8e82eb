package org.schedwright.usage.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.charts.Figures;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.SettingValue;

/** Who leaves most of what they hold unused. */
public final class WhoWastes extends AbstractPlugin implements Question {
  private static final List<Field> KINDS = List.of(JobFields.USER, JobFields.ACCOUNT);
  private static final Setting<String> BY =
      Setting.choice("by", "By", KINDS.stream().map(Field::id).toList())
          .help("Whose jobs are counted together.");
  private static final int SHOWN = 8;
  private static final int FEW = 3;

  public WhoWastes() {
    super(
        "waste",
        "Who wastes what?",
        "What jobs asked for and did not use, and what asking for less would gain.",
        BY);
  }

  @Override
  public int listPosition() {
    return 7;
  }

  private static FilteredResults source(Inquiry inquiry) {
    return FilteredResults.of(List.of(inquiry.record().orElseGet(inquiry::today)), 0);
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return KINDS.stream()
        .filter(kind -> UsageCharts.showsWaste(source(inquiry), kind))
        .findFirst()
        .map(kind -> Map.of(BY.key(), kind.id()));
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    FilteredResults results = source(inquiry);
    DataTable table = Efficiency.by(results, KINDS.get(BY.choices().indexOf(inputs.get(BY))));
    var waste = new Waste(results.get(0).schedule());
    int[] rows = results.rows(0, FilteredResults.Scope.SUBMITTED);
    List<Waste.Kind> kinds =
        waste.kinds.stream().filter(kind -> waste.of(kind, rows).held() > 0).toList();
    if (kinds.isEmpty()) {
      throw new InputException("No job that ran reports what it used.");
    }
    Answer.Lead lead = Answer.Lead.to(Efficiency.VIEW);

    String overall =
        kinds.stream()
            .map(
                kind ->
                    (Waste.isUpperBound(kind, results.get(0).jobs()) ? "at most " : "")
                        + Unit.FRACTION.format(waste.of(kind, rows).efficiency(), table.clock())
                        + " of the "
                        + kind.noun())
            .collect(Collectors.joining(", ", "Jobs use ", " that they ask for"))
            .replaceFirst(", (?!.*, )", " and ");
    Answer answer =
        Answer.of(
                overall
                    + (waste.knowsStates()
                        ? ", and "
                            + Unit.count(
                                Math.round(
                                    waste.lost(JobFields.FAILED, rows)
                                        + waste.lost(JobFields.TIMED_OUT, rows)))
                            + " core-hours went to jobs that failed or timed out."
                        : "."),
                lead)
            .and(worst(table, kinds, kind -> waste.of(kind, rows).unused()), lead)
            .and(leastEfficient(table, kinds.get(0)), lead)
            .and(
                Waste.isUpperBound(Waste.Kind.GPUS, results.get(0).jobs()) ? Waste.PEAK_ONLY : "",
                lead)
            .table(table);
    for (Waste.Kind kind : kinds.subList(0, Math.min(2, kinds.size()))) {
      answer =
          answer.chart(
              "Who left most " + kind.noun() + " unused.",
              () -> Figures.bars(top(table, kind), "", 0));
    }
    return withGain(inquiry, answer);
  }

  private static Answer withGain(Inquiry inquiry, Answer answer) {
    Map<String, String> all =
        inquiry.scenario().settings().stream()
            .filter(
                setting ->
                    setting.path().startsWith("workload.rightsize.")
                        && setting.setting().kind() == Setting.Kind.FLAG)
            .collect(Collectors.toMap(SettingValue::path, setting -> "true"));
    Effect effect = inquiry.compare(List.of(Change.of("requests as used", all))).get(0);
    Answer.Lead lead = Answer.Lead.to("Comparison", effect.change());
    return answer
        .and("If all asked for what they use, the " + effect.words(Metrics.MEAN_WAIT) + ".", lead)
        .and(
            inquiry.sureness(Change.NONE, effect.change(), Metrics.MEAN_WAIT, results -> results),
            lead);
  }

  private static DataTable top(DataTable table, Waste.Kind kind) {
    return table
        .select(Rows.sorted(Rows.all(table.size()), table.column(kind.wasted.id()), true))
        .with(kind.wasted.label(), kind.wasted, kind.efficiency.field())
        .head(SHOWN);
  }

  /**
   * Whoever leaves most unused may only be the largest. Empty if they are also the least efficient.
   */
  private static String leastEfficient(DataTable table, Waste.Kind kind) {
    List<Column> top = top(table, kind).columns();
    int worst = Rows.sorted(Rows.all(Math.min(FEW, top.get(2).size())), top.get(2), false)[0];
    return worst == 0
        ? ""
        : "Less efficient is "
            + top.get(0).format(worst, table.clock())
            + ", with "
            + Unit.count(Math.round(top.get(1).number(worst)))
            + kind.wasted.label().replace("Unused", "")
            + " unused at "
            + top.get(2).format(worst, table.clock())
            + ".";
  }

  /** By the first two kinds of waste. */
  private static String worst(
      DataTable table, List<Waste.Kind> kinds, ToDoubleFunction<Waste.Kind> total) {
    return kinds.stream()
        .limit(2)
        .map(
            kind -> {
              List<Column> first = top(table, kind).columns();
              return "ost "
                  + kind.noun()
                  + " is left unused by "
                  + first.get(0).format(0, table.clock())
                  + " ("
                  + Unit.count(Math.round(first.get(1).number(0)))
                  + kind.wasted.label().replace("Unused", "")
                  + ", "
                  + Math.round(
                      100 * first.get(1).number(0) / Math.max(1e-9, total.applyAsDouble(kind)))
                  + "% of all, at an efficiency of "
                  + first.get(2).format(0, table.clock())
                  + ")";
            })
        .collect(Collectors.joining(", and m", "M", "."));
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "The log must name users or accounts, and give time limits or what jobs used: CPU time, memory or GPU use. This one does not.";
  }
}
