package org.schedwright.ui.charts.internal;

import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.swt.widgets.Composite;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.charts.internal.ChartKind;
import org.schedwright.charts.internal.Figure;
import org.schedwright.charts.internal.Hit;
import org.schedwright.charts.internal.Viewport;
import org.schedwright.model.Progress;
import org.schedwright.ui.internal.session.Attention;
import org.schedwright.ui.internal.session.Exports;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.session.View;

/** Feeds a canvas with one kind of chart of the current scene. */
public final class SceneChart implements ChartCanvas.Source {
  /** A record, so that equal inputs need no new picture. */
  private record Maker(ChartKind kind, Scene scene, OptionalLong job)
      implements Exports.FigureMaker {
    @Override
    public Figure make(int width, int height, Progress progress) {
      return kind.make(new Viewport(scene, width, height, job, progress));
    }
  }

  private final Session session;
  private final ChartKind kind;

  private SceneChart(Session session, ChartKind kind) {
    this.session = session;
    this.kind = kind;
  }

  public static ChartCanvas create(Composite parent, Session session, ChartKind kind) {
    var canvas = new ChartCanvas(parent, session, kind.label(), new SceneChart(session, kind));
    session.scenes.changed.listen(canvas.control(), canvas::sourceChanged);
    session.attention.jobChanged.listen(canvas.control(), canvas::sourceChanged);
    return canvas;
  }

  @Override
  public Optional<Exports.FigureMaker> maker() {
    OptionalLong job =
        session.attention.job().stream().mapToLong(Attention.ChosenJob::key).findFirst();
    return session.scenes.scene().map(scene -> new Maker(kind, scene, job));
  }

  @Override
  public boolean isStale() {
    return session.scenes.isStale();
  }

  @Override
  public String whyEmpty() {
    return session.logs.troubles().stream()
        .filter(Logs.Trouble::missing)
        .findFirst()
        .map(trouble -> trouble.message() + "\nLocate it from the Problems view.")
        .orElseGet(session.scenes::whyEmpty);
  }

  @Override
  public void open(Hit hit) {
    if (hit instanceof Hit.OfJobs jobs) {
      session.attention.setPick(Optional.of(jobs.pick()));
      session.reveal(View.JOBS);
    } else if (hit instanceof Hit.OfJob job) {
      session.attention.chooseJob(Optional.of(new Attention.ChosenJob(job.scenario(), job.key())));
    }
  }
}
