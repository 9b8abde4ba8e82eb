package org.schedwright.ui.internal.editor;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.internal.TimeLeft;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.sweep.Runs;
import org.schedwright.study.internal.sweep.SweepFolder;
import org.schedwright.study.internal.sweep.SweepPlan;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.session.StudyDocument;

/**
 * Runs the sweep on show, and gathers its points as they come. A change to its inputs starts it
 * again.
 */
final class SweepRuns {
  private static final int GATHER_MILLIS = 120;

  private final Tasks tasks;
  private final StudyDocument document;
  private final LatestTask task;
  private final Runnable listener;
  private Object identity = "";
  private Optional<SweepTable> table = Optional.empty();
  private String status = "";
  private String error = "";
  private boolean running;
  private boolean finished;
  private TimeLeft left = new TimeLeft();

  /** What has been run with the session's engine, so that an edit or a stop loses nothing. */
  private Optional<Map.Entry<Engine, Runs>> memory = Optional.empty();

  SweepRuns(Tasks tasks, StudyDocument document, Runnable listener) {
    this.tasks = tasks;
    this.document = document;
    this.listener = listener;
    task = new LatestTask(tasks);
  }

  /** The points so far. Never those of an earlier state of the study. */
  Optional<SweepTable> table() {
    return table;
  }

  String status() {
    return running && !left.describe().isEmpty() ? status + " " + left.describe() + "." : status;
  }

  /** Why a sweep that has points ended early, or nothing. */
  String error() {
    return error;
  }

  boolean isRunning() {
    return running;
  }

  boolean isFinished() {
    return finished;
  }

  void follow(Optional<Sweep> sweep) {
    try {
      SweepPlan plan =
          new SweepPlan(
              document.plugins(),
              sweep.orElseThrow(
                  () ->
                      new InputException(
                          "A sweep runs one scenario under many values of its settings. Select a"
                              + " scenario, then choose New Sweep.")),
              Map.of());
      Object wanted = List.of(plan.identity(), plan.design().name(), document.engine());
      if (!wanted.equals(identity)) {
        identity = wanted;
        start(plan);
      }
    } catch (InputException e) {
      stop();
      identity = "";
      error = "";
      table = Optional.empty();
      status = InputException.explain(e);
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
    var latest = new AtomicReference<Supplier<SweepTable>>(plan::design);
    var gathering = new AtomicBoolean();
    Engine engine = document.engine();
    Optional<Path> folder =
        memory.filter(known -> known.getKey() == engine).isPresent()
            ? Optional.empty()
            : document.file().flatMap(SweepFolder::of);
    memory =
        memory
            .filter(known -> known.getKey() == engine)
            .or(() -> Optional.of(Map.entry(engine, Runs.sharedBy(engine))));
    Runs runs = memory.orElseThrow().getValue();
    running = true;
    var timer = new TimeLeft();
    left = timer;
    error = "";
    finished = false;
    publish(plan.design(), "");
    task.run(
        plan.design().name(),
        progress ->
            plan.run(
                folder.map(runs::load).orElse(runs),
                Parallel.cores(),
                timer.following(progress),
                partial -> {
                  latest.set(partial);
                  if (!gathering.getAndSet(true)) {
                    tasks.post(
                        () ->
                            tasks.later(
                                GATHER_MILLIS,
                                () -> {
                                  gathering.set(false);
                                  if (running && identity == own) {
                                    publish(latest.get().get(), "");
                                  }
                                }));
                  }
                }),
        done -> {
          running = false;
          finished = true;
          publish(done, " Click to open one.");
        },
        failure -> {
          running = false;
          error = failure instanceof CancellationException ? "" : InputException.explain(failure);
          publish(latest.get().get(), " Stopped.");
        });
  }

  private void publish(SweepTable done, String remark) {
    table = Optional.of(done);
    status = count(done) + remark;
    listener.run();
  }
}
