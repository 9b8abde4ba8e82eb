package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.swt.widgets.Composite;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Viewport;
import org.schedwright.model.Progress;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;

/** Feeds a canvas with one kind of chart of the current results. */
public final class ResultsChart implements ChartCanvas.Source {
  /** A record, so that equal inputs need no new picture. */
  private record Maker(Chart kind, FilteredResults results, OptionalLong job)
      implements Exports.FigureMaker {
    @Override
    public Figure make(int width, int height, Progress progress) {
      return kind.draw(new Viewport(results, width, height, job, progress));
    }
  }

  private final Tasks tasks;
  private final Selection selection;
  private final Logs logs;
  private final ShownResults shownResults;
  private final Exports exports;
  private final Views views;
  private final Composite parent;
  private Optional<Chart> chart = Optional.empty();

  @Inject
  ResultsChart(
      Composite parent,
      Tasks tasks,
      Selection selection,
      Logs logs,
      ShownResults shownResults,
      Exports exports,
      Views views) {
    this.parent = parent;
    this.tasks = tasks;
    this.selection = selection;
    this.logs = logs;
    this.shownResults = shownResults;
    this.exports = exports;
    this.views = views;
  }

  public ChartCanvas show(Chart kind) {
    chart = Optional.of(kind);
    var canvas =
        new ChartCanvas(parent, tasks, selection, shownResults, exports, kind.label(), this);
    shownResults.changed.listen(canvas.control(), canvas::sourceChanged);
    selection.jobChanged.listen(canvas.control(), canvas::sourceChanged);
    return canvas;
  }

  @Override
  public Optional<Exports.FigureMaker> maker() {
    OptionalLong job = selection.job().stream().mapToLong(Selection.ChosenJob::key).findFirst();
    return shownResults
        .latest()
        .flatMap(results -> chart.map(kind -> new Maker(kind, results, job)));
  }

  @Override
  public boolean isStale() {
    return shownResults.isStale();
  }

  @Override
  public String whyEmpty() {
    return logs.troubles().stream()
        .filter(Logs.Trouble::missing)
        .findFirst()
        .map(trouble -> trouble.message() + "\nLocate it from the Problems view.")
        .orElseGet(shownResults::whyEmpty);
  }

  @Override
  public void open(Hit hit) {
    if (hit instanceof Hit.OfJobs jobs) {
      selection.setPick(Optional.of(jobs.pick()));
      views.reveal(View.JOBS);
    } else if (hit instanceof Hit.OfJob job) {
      selection.chooseJob(Optional.of(new Selection.ChosenJob(job.scenario(), job.key())));
    }
  }
}
