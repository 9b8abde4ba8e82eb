package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.analysis.Metrics;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.internal.standard.ComparisonCharts;
import org.schedwright.model.Entries;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Metric;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.edit.StudySummary;
import org.schedwright.study.internal.sweep.Variation;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Repeating;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** A metric by policy with its error bars, beside one metric against another. */
public final class ComparePart {
  private final StudyDocument document;
  private final ShownResults shownResults;
  private final Repeating repeating;
  private final Logs logs;
  private final Map<String, Combo> lists = new LinkedHashMap<>();
  private final List<ChartCanvas> canvases = new ArrayList<>();
  private final Button repeat;
  private final Button across;
  private final Label note;
  private List<Metric> metrics = List.of();

  /** A record, so that equal inputs need no new picture. */
  private record Maker(ComparisonCharts charts, boolean byPolicy) implements Exports.FigureMaker {
    @Override
    public Figure make(int width, int height, Progress progress) {
      return byPolicy ? charts.byPolicy() : charts.tradeOffs();
    }
  }

  @Inject
  public ComparePart(
      Composite parent,
      Tasks tasks,
      StudyDocument document,
      Selection selection,
      ShownResults shownResults,
      Repeating repeating,
      Exports exports,
      Logs logs) {
    this.document = document;
    this.shownResults = shownResults;
    this.repeating = repeating;
    this.logs = logs;
    Composite page = Ui.page(parent);
    Composite bar = Ui.row(page, 7, 6);
    list(bar, "", ComparisonCharts.METRIC);
    list(bar, "against", ComparisonCharts.AGAINST);
    repeat =
        Ui.named(
            Ui.button(
                bar,
                "Error Bars",
                () ->
                    document.edit(
                        "Repeat the comparison",
                        () ->
                            Entries.put(
                                document.study().getRepeats(), Variation.COUNT.key(), "10"))),
            "compare.repeat");
    repeat.setToolTipText("Repeat each scenario ten times, with shaken submit times");
    across =
        Ui.named(
            Ui.button(
                bar,
                "On All Logs",
                () ->
                    document.edit(
                        "Compare on all logs",
                        () ->
                            Studies.acrossLogs(
                                document.study(), workload -> logs.log(workload).orElseThrow()))),
            "compare.across");
    across.setToolTipText(
        "Replay each of the study's logs under each ticked policy. File > Add Log brings in another");
    Menus.menuButton(
        bar,
        "Export",
        menu -> canvases.forEach(canvas -> canvas.fillMenu(Menus.submenu(menu, canvas.label()))));
    Composite area = Ui.fill(Ui.row(page, 2, 0));
    GridLayoutFactory.fillDefaults().numColumns(2).equalWidth(true).spacing(0, 0).applyTo(area);
    Stream.of(true, false)
        .forEach(
            byPolicy ->
                canvases.add(
                    new ChartCanvas(
                        area,
                        tasks,
                        selection,
                        shownResults,
                        exports,
                        byPolicy ? "By policy" : "Trade-offs",
                        new Feed(byPolicy))));
    note = Ui.paragraph(Ui.row(page, 1, 6), "", Ui.MUTED);
    new WhenVisible(bar, this::refresh)
        .on(shownResults.changed, repeating.changed, logs.changed, document.changed);
  }

  private void list(Composite bar, String label, String key) {
    Ui.label(bar, label);
    Combo combo = Ui.named(new Combo(bar, SWT.READ_ONLY), key);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(combo);
    combo.addListener(
        SWT.Selection,
        event ->
            document.edit(
                "Choose the metric",
                () ->
                    Entries.put(
                        document.study().getExports(),
                        key,
                        metrics.get(combo.getSelectionIndex()).id())));
    lists.put(key, combo);
  }

  private Optional<ComparisonCharts> charts() {
    return shownResults
        .latest()
        .map(
            results ->
                new ComparisonCharts(
                    results,
                    repeating.resultFor(results),
                    StudySummary.cases(document.study()),
                    Entries.toMap(document.study().getExports())));
  }

  private void refresh() {
    charts()
        .ifPresent(
            charts -> {
              if (!metrics.equals(charts.metrics())) {
                metrics = charts.metrics();
                lists
                    .values()
                    .forEach(
                        combo ->
                            combo.setItems(
                                metrics.stream().map(Metrics::longLabel).toArray(String[]::new)));
              }
              lists.forEach((key, combo) -> combo.select(metrics.indexOf(charts.chosen(key))));
            });
    String status = repeating.status(shownResults.latest());
    repeat.setEnabled(status.isEmpty());
    across.setEnabled(
        document.study().getWorkloads().size() > 1
            && document.study().getWorkloads().stream()
                .allMatch(workload -> logs.log(workload).isPresent()));
    Ui.setText(
        note,
        status.isEmpty() ? "Each dot is one run, so a small difference may be chance." : status);
    canvases.forEach(ChartCanvas::sourceChanged);
  }

  private final class Feed implements ChartCanvas.Source {
    private final boolean byPolicy;

    Feed(boolean byPolicy) {
      this.byPolicy = byPolicy;
    }

    @Override
    public Optional<Exports.FigureMaker> maker() {
      return charts().map(charts -> new Maker(charts, byPolicy));
    }

    @Override
    public boolean isStale() {
      return shownResults.isStale();
    }

    @Override
    public String whyEmpty() {
      return shownResults.whyEmpty();
    }

    @Override
    public void open(Hit hit) {
      // A dot is a whole scenario, which has no jobs to list.
    }
  }

  @Focus
  void focus() {
    canvases.get(0).control().setFocus();
  }
}
