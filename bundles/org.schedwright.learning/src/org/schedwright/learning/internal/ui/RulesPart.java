package org.schedwright.learning.internal.ui;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.ToolBar;
import org.schedwright.charts.Chart;
import org.schedwright.learning.internal.study.LearnedSite;
import org.schedwright.learning.internal.study.LearningCharts;
import org.schedwright.learning.internal.study.RulePart;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.study.Study;
import org.schedwright.ui.Tables;
import org.schedwright.ui.Ui;
import org.schedwright.ui.Workbench;

/** The learned rules as a list to tick, above the recorded and simulated waits. */
public final class RulesPart {
  private final Workbench window;
  private final Table table;
  private final Label statement;

  @Inject
  public RulesPart(Composite parent, Workbench window) {
    this.window = window;
    SashForm sash = Ui.fill(new SashForm(Ui.page(parent), SWT.HORIZONTAL));
    Composite left = Ui.column(sash);
    table = Tables.create(left, "rules", SWT.CHECK);
    Tables.column(table, "Rule", "Untick one to replay without it.", false);
    Tables.column(table, "Gain", RulePart.GAIN.help(), true);
    table.addListener(
        SWT.Selection, event -> choose((TableItem) event.item, event.detail == SWT.CHECK));
    Composite foot = Ui.row(left, 1, 6);
    statement = Ui.named(Ui.paragraph(foot, "", Ui.INK), "rules.statement");
    Ui.named(Ui.button(foot, "Show the Jobs That It Explains", this::showJobs), "rules.jobs");

    Composite right = Ui.column(sash);
    var tabs = new ToolBar(Ui.row(right, 1, 3), SWT.FLAT);
    List<Chart> charts =
        window.plugins().all(Chart.class).stream()
            .filter(chart -> chart.place().view().equals(LearningCharts.VIEW))
            .toList();
    Ui.tabs(
        tabs,
        charts.stream().map(chart -> chart.place().page()).toList(),
        charts.stream().map(chart -> window.chart(right, chart)).toList());
    sash.setWeights(30, 70);
    window.follow(table, this::refresh);
  }

  private void showJobs() {
    Stream.of(table.getSelection())
        .forEach(item -> window.show(LearningCharts.explainedBy(item.getText(0))));
  }

  private void choose(TableItem item, boolean toggled) {
    table.setSelection(item);
    String rule = item.getText(0);
    boolean ticked = item.getChecked();
    if (toggled) {
      window.edit(
          (ticked ? "Tick " : "Untick ") + rule,
          () -> LearnedSite.tick(window.plugins(), window.study(), rule, ticked));
    }
    describe();
  }

  private void refresh() {
    Study study = window.study();
    List<PartConfig> rules =
        study
            .findScenario(LearnedSite.LEARNED)
            .or(() -> study.findScenario(LearnedSite.CALIBRATED))
            .map(site -> RulePart.in(site.parts()))
            .orElse(List.of());
    Tables.setRowCount(table, rules.size());
    for (int row = 0; row < rules.size(); row++) {
      PartConfig rule = rules.get(row);
      table
          .getItem(row)
          .setText(
              new String[] {
                rule.name(), String.format(Locale.ROOT, "%.3f", rule.read(RulePart.GAIN))
              });
      table.getItem(row).setChecked(rule.read(RulePart.TICKED));
      table.getItem(row).setData(rule.read(RulePart.STATEMENT));
    }
    table.select(Math.max(0, table.getSelectionIndex()));
    Tables.widen(table);
    describe();
  }

  private void describe() {
    Ui.setText(
        statement,
        Stream.of(table.getSelection())
            .map(item -> String.valueOf(item.getData()))
            .findFirst()
            .orElse("The study has no learned rule."));
  }

  @Focus
  void focus() {
    table.setFocus();
  }
}
