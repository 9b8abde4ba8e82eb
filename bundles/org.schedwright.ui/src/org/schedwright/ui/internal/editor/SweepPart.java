package org.schedwright.ui.internal.editor;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.ToolBar;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.internal.sweep.Findings;
import org.schedwright.charts.internal.sweep.SweepCharts;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.table.Rows;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.charts.ChartCanvas;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Edits a sweep, and shows its points as they finish. */
public final class SweepPart {
  private static final List<String> PAGES = List.of("Lines", "Heat Map", "Table", "Findings");

  /** The charts of a sweep. */
  private enum Kind {
    LINES("Sweep lines"),
    HEAT_MAP("Sweep heat map"),
    FIRST_FINDING("Left chart"),
    SECOND_FINDING("Right chart");

    private final String label;

    Kind(String label) {
      this.label = label;
    }
  }

  private record Maker(Plugins plugins, SweepTable table, Metric metric, int colour, Kind kind)
      implements Exports.FigureMaker {
    @Override
    public Figure make(int width, int height, Progress progress) {
      return switch (kind) {
        case LINES -> SweepCharts.lines(table, metric, colour);
        case HEAT_MAP -> SweepCharts.heatMap(table, metric);
        case FIRST_FINDING -> Findings.of(plugins, table, colour).get(0).get();
        case SECOND_FINDING -> Findings.of(plugins, table, colour).get(1).get();
      };
    }
  }

  private final StudyDocument document;
  private final Selection selection;
  private final StudyActions edits;
  private final Exports exports;
  private final Composite page;
  private final SweepRuns runs;
  private final SweepAxes axes;
  private final SweepOptionsBar options;
  private final Combo metricChoice;
  private final Button action;
  private final Label status;
  private final Label statement;
  private final ToolBar tabs;
  private final List<ChartCanvas> charts = new ArrayList<>();
  private final DataTableView points;
  private Optional<Sweep> sweep = Optional.empty();
  private List<Metric> metrics = List.of(Metrics.MEAN_WAIT);
  private Metric metric = Metrics.MEAN_WAIT;
  private boolean hiddenEdit;

  /** True until a newly shown sweep has ended, and so chosen its page. */
  private boolean fresh;

  @Inject
  public SweepPart(
      Composite parent,
      Tasks tasks,
      StudyDocument document,
      Selection selection,
      Logs logs,
      ShownResults shownResults,
      StudyActions edits,
      Exports exports,
      Contributions contributions) {
    this.document = document;
    this.selection = selection;
    this.edits = edits;
    this.exports = exports;
    page = Ui.page(parent);
    runs = new SweepRuns(tasks, document, this::showResults);
    Composite bar = Ui.row(page, 6, 3);
    tabs = new ToolBar(bar, SWT.FLAT);
    metricChoice = Ui.named(new Combo(bar, SWT.READ_ONLY), "sweep.metric");
    GridDataFactory.swtDefaults().hint(170, SWT.DEFAULT).applyTo(metricChoice);
    metricChoice.addListener(
        SWT.Selection,
        event -> {
          metric = metrics.get(Math.max(0, metricChoice.getSelectionIndex()));
          showResults();
        });
    status = Ui.named(Ui.paragraph(bar, "", Ui.MUTED), "sweep.status");
    action = Ui.named(Ui.button(bar, "New Sweep", this::act), "sweep.action");
    Composite setup = foldable(bar);
    Menus.menuButton(bar, "Export", this::fillExports);
    axes = contributions.create(SweepAxes.class, setup);
    options = contributions.create(SweepOptionsBar.class, setup);
    statement = Ui.named(Ui.paragraph(Ui.row(page, 1, 8), "", Ui.INK), "sweep.statement");
    Composite design = Ui.fill(Ui.row(page, 2, 0));
    for (Kind kind : Kind.values()) {
      charts.add(
          new ChartCanvas(
              kind.ordinal() < 2 ? page : design,
              tasks,
              selection,
              shownResults,
              exports,
              kind.label,
              new Feed(kind)));
    }
    points =
        new DataTableView(
            page,
            "sweep.table",
            tasks,
            row -> {},
            row ->
                runs.table()
                    .ifPresent(table -> open(List.copyOf(table.points().keySet()).get(row))));
    Menus.menu(points.table(), points::fillSortMenu);
    Ui.tabs(
        tabs,
        PAGES,
        List.of(
            charts.get(0).control(), charts.get(1).control(), points.table().getParent(), design));
    listen(logs);
  }

  private void listen(Logs logs) {
    new WhenVisible(status, this::refresh).on(logs.changed, selection.partChanged);
    document.changed.listen(page, this::dropIfHidden);
    new WhenVisible(status, this::showResults).on(selection.focusChanged);
    page.addListener(SWT.Dispose, event -> runs.stop());
    Ui.everyHalfSecond(
        status,
        () -> {
          if (runs.isRunning()) {
            Ui.setText(status, runs.status());
          }
        });
  }

  private Composite foldable(Composite bar) {
    var unfolded = new Button(bar, SWT.CHECK);
    Composite setup = Ui.row(page, 1, 0);
    unfolded.setText("Setup");
    unfolded.setToolTipText("Untick it to give the charts the room of the sweep's settings");
    unfolded.setSelection(true);
    unfolded.addListener(SWT.Selection, event -> Ui.show(setup, unfolded.getSelection()));
    return setup;
  }

  /** Out of sight, an edit marks the charts as out of date but starts no run. */
  private void dropIfHidden() {
    if (!status.isVisible()) {
      hiddenEdit = true;
      charts.forEach(ChartCanvas::sourceChanged);
    }
  }

  private void refresh() {
    hiddenEdit = false;
    Optional<Sweep> last = sweep.filter(document::contains);
    sweep =
        selection
            .part()
            .filter(Sweep.class::isInstance)
            .map(Sweep.class::cast)
            .or(() -> last)
            .or(() -> document.study().getSweeps().stream().findFirst());
    axes.show(sweep);
    options.show(sweep);
    runs.follow(sweep);
    fresh |= !sweep.equals(last);
    showResults();
  }

  private boolean isUnfinished() {
    return runs.table().isPresent() && !runs.isFinished();
  }

  private void act() {
    if (runs.isRunning()) {
      runs.stop();
      showResults();
    } else if (isUnfinished()) {
      runs.forget();
      refresh();
    } else {
      edits.addSweep();
    }
  }

  private void showMetrics() {
    List<Metric> known =
        runs.table().map(SweepTable::metrics).filter(found -> !found.isEmpty()).orElse(metrics);
    if (!known.equals(metrics) || metricChoice.getItemCount() == 0) {
      metrics = known;
      metricChoice.setItems(metrics.stream().map(Metrics::longLabel).toArray(String[]::new));
      metric = metrics.contains(metric) ? metric : metrics.get(0);
      metricChoice.select(metrics.indexOf(metric));
    }
  }

  private void showResults() {
    if (page.isDisposed()) {
      return;
    }
    showMetrics();
    String resting = isUnfinished() ? "Go On" : "New Sweep";
    action.setText(runs.isRunning() ? "Stop" : resting);
    action.requestLayout();
    Ui.setText(status, runs.table().isPresent() ? runs.status() : "");
    String conclusion =
        (runs.table()
                    .filter(table -> !isUnfinished())
                    .map(SweepTable::statement)
                    .orElse(runs.error())
                + filterCaveat())
            .strip();
    statement.setForeground(runs.error().isEmpty() ? Ui.INK : Ui.WORSE);
    if (fresh && runs.table().isPresent()) {
      Ui.selectTab(
          tabs, Findings.comeFirst(document.plugins(), runs.table().get()) ? PAGES.size() - 1 : 0);
      fresh = !runs.isFinished();
    }
    Ui.setText(statement, conclusion);
    Ui.show(statement.getParent(), !conclusion.isEmpty());
    charts.forEach(ChartCanvas::sourceChanged);
    runs.table()
        .map(SweepTable::table)
        .ifPresentOrElse(
            table -> points.show(table, Rows.all(table.size()), row -> false), points::clear);
  }

  private String filterCaveat() {
    boolean narrowed = !selection.filter().isBlank() || !selection.window().equals(Span.ALWAYS);
    return narrowed && runs.table().isPresent()
        ? " A sweep measures all jobs, whatever the filter and the time window. To narrow it, give"
            + " the workload a Filter or Time window transform."
        : "";
  }

  private void fillExports(Menu menu) {
    List<ChartCanvas> shown = charts.stream().filter(ChartCanvas::isVisible).toList();
    shown.forEach(
        chart -> chart.fillMenu(shown.size() == 1 ? menu : Menus.submenu(menu, chart.label())));
    Menus.item(
            menu,
            "Export &Table…",
            () -> runs.table().ifPresent(table -> exports.table(table.name(), table::table)))
        .setEnabled(runs.table().isPresent());
  }

  private void open(int point) {
    sweep.ifPresent(shown -> runs.table().ifPresent(table -> edits.addPoint(shown, table, point)));
  }

  private final class Feed implements ChartCanvas.Source {
    private final Kind kind;

    Feed(Kind kind) {
      this.kind = kind;
    }

    @Override
    public Optional<Exports.FigureMaker> maker() {
      return runs.table()
          .filter(table -> !table.points().isEmpty())
          .map(
              table ->
                  new Maker(
                      document.plugins(),
                      table,
                      metric,
                      sweep.map(shown -> shown.getScenario().getColour()).orElse(0),
                      kind));
    }

    @Override
    public boolean isStale() {
      return hiddenEdit;
    }

    @Override
    public String whyEmpty() {
      return runs.isRunning() ? "Simulating…" : runs.status();
    }

    @Override
    public void open(Hit hit) {
      if (hit instanceof Hit.OfPoint point) {
        SweepPart.this.open(point.point());
      }
    }
  }

  @Focus
  void focus() {
    Stream.concat(charts.stream().map(ChartCanvas::control), Stream.of(points.table()))
        .filter(Control::isVisible)
        .forEach(Control::setFocus);
  }
}
