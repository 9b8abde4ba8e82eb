package org.schedwright.ui.editor.internal;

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
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.analysis.internal.Span;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.charts.internal.Figure;
import org.schedwright.charts.internal.Findings;
import org.schedwright.charts.internal.Hit;
import org.schedwright.charts.internal.SweepCharts;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.study.Sweep;
import org.schedwright.model.plugin.Metric;
import org.schedwright.ui.charts.internal.ChartCanvas;
import org.schedwright.ui.internal.session.Exports;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.widgets.DataTableView;
import org.schedwright.ui.internal.widgets.Menus;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Edits a sweep, and shows its points as they finish. */
public final class SweepPart {
  private static final List<String> PAGES = List.of("Lines", "Heat Map", "Table", "Findings");

  /** The charts of a sweep. */
  private enum Kind {
    LINES,
    HEAT_MAP,
    FIRST_FINDING,
    SECOND_FINDING
  }

  private record Maker(SweepTable table, Metric metric, int colour, Kind kind)
      implements Exports.FigureMaker {
    @Override
    public Figure make(int width, int height, Progress progress) {
      return switch (kind) {
        case LINES -> SweepCharts.lines(table, metric, colour);
        case HEAT_MAP -> SweepCharts.heatMap(table, metric);
        case FIRST_FINDING -> Findings.of(table, colour).get(0).get();
        case SECOND_FINDING -> Findings.of(table, colour).get(1).get();
      };
    }
  }

  private final Session session;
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
  public SweepPart(Composite parent, Session session) {
    this.session = session;
    page = Ui.page(parent);
    runs = new SweepRuns(session, this::showResults);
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
    var unfolded = new Button(bar, SWT.CHECK);
    Menus.menuButton(bar, "Export", this::fillExports);
    Composite setup = Ui.row(page, 1, 0);
    unfolded.setText("Setup");
    unfolded.setToolTipText("Untick it to give the charts the room of the sweep's settings");
    unfolded.setSelection(true);
    unfolded.addListener(SWT.Selection, event -> Ui.show(setup, unfolded.getSelection()));
    axes = new SweepAxes(setup, session);
    options = new SweepOptionsBar(setup, session);
    statement = Ui.named(Ui.paragraph(Ui.row(page, 1, 8), "", Ui.INK), "sweep.statement");
    charts.add(new ChartCanvas(page, session, "Sweep lines", new Feed(Kind.LINES)));
    charts.add(new ChartCanvas(page, session, "Sweep heat map", new Feed(Kind.HEAT_MAP)));
    Composite design = Ui.fill(Ui.row(page, 2, 0));
    charts.add(new ChartCanvas(design, session, "Left chart", new Feed(Kind.FIRST_FINDING)));
    charts.add(new ChartCanvas(design, session, "Right chart", new Feed(Kind.SECOND_FINDING)));
    points =
        new DataTableView(
            page,
            "sweep.table",
            session.tasks,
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
    new WhenVisible(status, this::refresh).on(session.logs.changed, session.attention.partChanged);
    session.document.changed.listen(page, this::dropIfHidden);
    new WhenVisible(status, this::showResults).on(session.attention.sceneChanged);
    page.addListener(SWT.Dispose, event -> runs.stop());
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
    Optional<Sweep> last = sweep.filter(session.document::contains);
    sweep =
        session
            .attention
            .part()
            .filter(Sweep.class::isInstance)
            .map(Sweep.class::cast)
            .or(() -> last)
            .or(() -> session.document.study().getSweeps().stream().findFirst());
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
      session.edits.addSweep();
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
      Ui.selectTab(tabs, Findings.comeFirst(runs.table().get()) ? PAGES.size() - 1 : 0);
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
    boolean narrowed =
        !session.attention.filter().isBlank() || !session.attention.window().equals(Span.ALWAYS);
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
            () ->
                runs.table().ifPresent(table -> session.exports.table(table.name(), table::table)))
        .setEnabled(runs.table().isPresent());
  }

  private void open(int point) {
    sweep.ifPresent(
        shown -> runs.table().ifPresent(table -> session.edits.addPoint(shown, table, point)));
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
