package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.internal.time.Trends;
import org.schedwright.analysis.internal.trust.SiteFacts;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Viewport;
import org.schedwright.charts.internal.standard.StandardCharts;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.study.internal.ask.Tile;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.widgets.TileRow;
import org.schedwright.ui.internal.widgets.WhenVisible;

/**
 * The first page: the site's main figures with their trends, how far to trust the model, the
 * findings and the questions.
 */
final class SitePage {
  private static final int CHART_HEIGHT = 190;

  private record Facts(String site, List<Trends.Trend> trends) {}

  private final Selection selection;
  private final ShownResults shownResults;
  private final LatestTask task;
  private final Composite page;
  private final ScrollingForm form;
  private final Composite head;
  private final List<ChartCanvas> canvases = new ArrayList<>();
  private Optional<FilteredResults> shown = Optional.empty();

  @Inject
  SitePage(
      Composite parent,
      Tasks tasks,
      Selection selection,
      ShownResults shownResults,
      Exports exports,
      Contributions contributions) {
    this.selection = selection;
    this.shownResults = shownResults;
    task = new LatestTask(tasks);
    page = Ui.column(parent);
    form = new ScrollingForm(page);
    form.show("", body -> {});
    head = Ui.row(form.body(), 1, 0);
    Composite charts = Ui.row(form.body(), 2, 0);
    ((GridData) charts.getLayoutData()).heightHint = CHART_HEIGHT;
    canvases.add(
        new ChartCanvas(
            charts,
            tasks,
            selection,
            shownResults,
            exports,
            "The site's waits",
            new Feed(StandardCharts.WAITS)));
    canvases.add(
        new ChartCanvas(
            charts,
            tasks,
            selection,
            shownResults,
            exports,
            "The site's use",
            new Feed(StandardCharts.USE)));
    contributions.create(SiteAdvice.class, form.body()).changed.listen(this::fit);
    new WhenVisible(form.body(), this::refresh).on(shownResults.changed);
  }

  Composite control() {
    return page;
  }

  private void fit() {
    form.body().layout(true, true);
    form.show("", body -> {});
  }

  private void refresh() {
    Optional<FilteredResults> latest = shownResults.latest();
    if (latest.isEmpty()) {
      task.cancel();
      shown = latest;
      show(new Facts(shownResults.whyEmpty(), List.of()));
    }
    latest
        .filter(results -> shown.filter(site -> isOf(site, results)).isEmpty())
        .ifPresent(
            results ->
                task.<Map.Entry<FilteredResults, Facts>>run(
                    "",
                    progress -> {
                      FilteredResults site = Trends.ofSite(results);
                      return Map.entry(
                          site,
                          new Facts(
                              SiteFacts.describe(site, Trends.covered(site)), Trends.of(site)));
                    },
                    made -> {
                      shown = Optional.of(made.getKey());
                      show(made.getValue());
                    },
                    failure -> show(new Facts(InputException.explain(failure), List.of()))));
    canvases.forEach(ChartCanvas::sourceChanged);
  }

  /** The record stays as it is while other scenarios change. */
  private static boolean isOf(FilteredResults site, FilteredResults results) {
    return site.get(0).schedule().recorded()
        && results.all().contains(site.get(0))
        && site.filter().equals(results.filter())
        && site.window().equals(results.window());
  }

  private void show(Facts facts) {
    if (page.isDisposed()) {
      return;
    }
    Stream.of(head.getChildren()).forEach(Control::dispose);
    Ui.named(Ui.paragraph(head, facts.site, Ui.MUTED), "site.facts");
    var tiles = new TileRow(head, facts.trends.stream().map(Tile::of).toList());
    facts.trends.forEach(
        trend ->
            TileRow.sparkline(tiles.add(Tile.of(trend), trend.metric(), Ui.INK), trend.series()));
    canvases.forEach(ChartCanvas::sourceChanged);
    fit();
  }

  private record Maker(FilteredResults site, String chart) implements Exports.FigureMaker {
    @Override
    public Figure make(int width, int height, Progress progress) {
      return site.plugins()
          .get(Chart.class, chart)
          .draw(new Viewport(site, width, height, OptionalLong.empty(), progress));
    }
  }

  private final class Feed implements ChartCanvas.Source {
    private final String chart;

    Feed(String chart) {
      this.chart = chart;
    }

    @Override
    public Optional<Exports.FigureMaker> maker() {
      return shown.map(site -> new Maker(site, chart));
    }

    @Override
    public boolean isStale() {
      return false;
    }

    @Override
    public String whyEmpty() {
      return "";
    }

    @Override
    public void open(Hit hit) {
      if (hit instanceof Hit.OfJobs jobs) {
        selection.setPick(Optional.of(jobs.pick()));
      }
    }
  }
}
