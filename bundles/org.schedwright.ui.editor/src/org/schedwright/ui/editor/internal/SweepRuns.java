package org.schedwright.ui.editor.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.Failures;
import org.schedwright.model.internal.study.Sweep;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.Engine;
import org.schedwright.study.internal.Parallel;
import org.schedwright.study.internal.SweepPlan;
import org.schedwright.ui.internal.session.LatestTask;
import org.schedwright.ui.internal.session.Session;

/**
 * Runs the sweep on show, and gathers its points as they come. A change to its inputs starts it
 * again.
 */
final class SweepRuns {
  private static final int GATHER_MILLIS = 120;

  private final Session session;
  private final LatestTask task;
  private final Runnable listener;
  private Object identity = "";
  private Optional<SweepTable> table = Optional.empty();
  private String status = "";
  private boolean running;

  SweepRuns(Session session, Runnable listener) {
    this.session = session;
    this.listener = listener;
    task = new LatestTask(session.tasks);
  }

  /** The points so far. Never those of an earlier state of the study. */
  Optional<SweepTable> table() {
    return table;
  }

  String status() {
    return status;
  }

  boolean isRunning() {
    return running;
  }

  void follow(Optional<Sweep> sweep) {
    try {
      SweepPlan plan =
          new SweepPlan(
              session.plugins(),
              sweep.orElseThrow(
                  () ->
                      new InputException(
                          "A sweep runs one scenario under many values of its settings. Select a"
                              + " scenario, then choose New Sweep.")),
              Map.of());
      Object wanted = List.of(plan.identity(), plan.design().name(), session.engine());
      if (!wanted.equals(identity)) {
        identity = wanted;
        start(plan);
      }
    } catch (InputException e) {
      stop();
      identity = "";
      table = Optional.empty();
      status = Failures.explain(e);
      listener.run();
    }
  }

  /** Forgets the inputs, so that the next {@link #follow} runs the sweep again. */
  void forget() {
    identity = "";
  }

  void stop() {
    task.cancel();
    running = false;
    status = table.map(SweepRuns::count).orElse("") + " Stopped.";
  }

  private static String count(SweepTable done) {
    return done.points().size() == done.total()
        ? Unit.count(done.total(), "point") + "."
        : Unit.count(done.points().size()) + " of " + Unit.count(done.total(), "point") + ".";
  }

  private void start(SweepPlan plan) {
    Object own = identity;
    SortedMap<Integer, SweepTable.Point> points = new ConcurrentSkipListMap<>();
    var gathering = new AtomicBoolean();
    Engine engine = session.engine();
    running = true;
    publish(plan.design(), "");
    task.run(
        plan.design().name(),
        progress ->
            plan.run(
                engine,
                Parallel.cores(),
                progress,
                (index, point) -> {
                  points.put(index, point);
                  if (!gathering.getAndSet(true)) {
                    session.tasks.post(
                        () ->
                            session.tasks.later(
                                GATHER_MILLIS,
                                () -> {
                                  gathering.set(false);
                                  if (running && identity == own) {
                                    publish(plan.design().with(points), "");
                                  }
                                }));
                  }
                }),
        done -> {
          running = false;
          publish(done, " Click one to open it as a scenario.");
        },
        failure -> {
          running = false;
          publish(
              plan.design().with(points),
              failure instanceof CancellationException
                  ? " Stopped."
                  : " " + Failures.explain(failure));
        });
  }

  private void publish(SweepTable done, String remark) {
    table = Optional.of(done);
    status = count(done) + remark;
    listener.run();
  }
}
