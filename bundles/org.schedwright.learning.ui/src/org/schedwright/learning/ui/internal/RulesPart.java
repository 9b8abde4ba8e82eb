package org.schedwright.learning.ui.internal;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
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
import org.schedwright.ui.charts.internal.ResultsChart;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.Tables;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** The learned rules as a list to tick, above the recorded and simulated waits. */
public final class RulesPart {
  private final StudyDocument document;
  private final Table table;
  private final Label statement;

  @Inject
  public RulesPart(
      Composite parent,
      StudyDocument document,
      Selection selection,
      Contributions contributions,
      Views views) {
    this.document = document;
    SashForm sash = Ui.fill(new SashForm(Ui.page(parent), SWT.HORIZONTAL));
    Composite left = Ui.column(sash);
    table = Tables.create(left, "rules", SWT.CHECK);
    Tables.column(table, "Rule", "Untick one to replay without it.", false);
    Tables.column(table, "Gain", RulePart.GAIN.help(), true);
    Composite foot = Ui.row(left, 1, 6);
    statement = Ui.named(Ui.paragraph(foot, "", Ui.INK), "rules.statement");
    Ui.named(
        Ui.button(
            foot,
            "Show the Jobs That It Explains",
            () ->
                Stream.of(table.getSelection())
                    .forEach(
                        item -> {
                          selection.setPick(
                              Optional.of(LearningCharts.explainedBy(item.getText(0))));
                          views.reveal(View.JOBS);
                        })),
        "rules.jobs");
    Composite right = Ui.column(sash);
    var tabs = new ToolBar(Ui.row(right, 1, 3), SWT.FLAT);
    List<Chart> charts =
        document.plugins().all(Chart.class).stream()
            .filter(chart -> chart.place().view().equals(LearningCharts.VIEW))
            .toList();
    Ui.tabs(
        tabs,
        charts.stream().map(chart -> chart.place().page()).toList(),
        charts.stream()
            .<Control>map(
                chart -> contributions.create(ResultsChart.class, right).show(chart).control())
            .toList());
    sash.setWeights(30, 70);
    table.addListener(
        SWT.Selection,
        event -> {
          var item = (TableItem) event.item;
          table.setSelection(item);
          if (event.detail == SWT.CHECK) {
            boolean ticked = item.getChecked();
            document.edit(
                (ticked ? "Tick " : "Untick ") + item.getText(0),
                () ->
                    LearnedSite.tick(document.plugins(), document.open(), item.getText(0), ticked));
          }
          describe();
        });
    new WhenVisible(table, this::refresh).on(document.changed);
  }

  private void refresh() {
    Study study = document.open();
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
