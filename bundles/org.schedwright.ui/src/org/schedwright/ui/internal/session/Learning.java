package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.schedwright.study.Calibration;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.Subject;
import org.schedwright.study.internal.ask.Calibrating;
import org.schedwright.study.internal.platform.MachineSpec;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;

/** Calibrates the open study's site in the background, and adds the scenario when it is ready. */
public final class Learning {
  public final Signal changed = new Signal();

  private final StudyDocument document;
  private final Selection selection;
  private final LatestTask task;
  private final Tasks tasks;

  /** Each is tried once, so that Undo and Cancel hold. */
  private final Set<Calibrating> tried = new HashSet<>();

  private Optional<Calibrating> running = Optional.empty();

  /**
   * True once the site has been learned on a guessed size. An edit of a size that the log states is
   * a what-if.
   */
  private boolean guessed;

  /** The machine as the user gave it, when the study was last seen with a learned site. */
  private Optional<MachineSpec> learnedOn = Optional.empty();

  @Inject
  public Learning(
      Tasks tasks, StudyDocument document, Selection selection, Simulations simulations) {
    this.tasks = tasks;
    this.document = document;
    this.selection = selection;
    task = new LatestTask(tasks);
    document.closing.listen(
        () -> {
          stop();
          tried.clear();
          guessed = false;
          learnedOn = Optional.empty();
        });
    // The record and the first replays come first.
    simulations.changed.listen(
        () -> {
          follow(simulations.running().isEmpty());
          followMachine(simulations.running().isEmpty());
        });
  }

  /** How far it has come, while it runs. */
  public boolean isRunning() {
    return running.isPresent();
  }

  private void stop() {
    task.cancel();
    running = Optional.empty();
    changed.fire();
  }

  private void follow(boolean mayStart) {
    Optional<Calibrating> wanted =
        document.isOpen()
            ? Calibrating.of(document.open())
                .or(
                    () ->
                        Calibrating.anew(document.open())
                            .filter(site -> running.equals(Optional.of(site))))
            : Optional.empty();
    if (running.isPresent() && !running.equals(wanted)) {
      running.ifPresent(tried::remove);
      stop();
    }
    wanted.filter(site -> mayStart && tried.add(site)).ifPresent(site -> start(site, this::add));
  }

  /** What was learned on a guessed size is learned again when the guess is corrected. */
  private void followMachine(boolean mayStart) {
    Optional<Calibrating> site =
        document.isOpen() ? Calibrating.anew(document.open()) : Optional.empty();
    Optional<MachineSpec> machine = site.map(Calibrating::machine);
    guessed |= site.filter(Calibrating::guessed).isPresent();
    if (learnedOn.isEmpty() || site.isEmpty() || !guessed) {
      learnedOn = machine;
    } else if (mayStart && !machine.equals(learnedOn)) {
      learnedOn = machine;
      tried.add(site.get());
      start(
          site.get(),
          found ->
              document.amend(
                  "Learn the site again", () -> Calibrating.replace(document.open(), found)));
    }
  }

  /** For a log that has grown. */
  public void again() {
    Calibrating.anew(document.open())
        .filter(tried::add)
        .ifPresent(
            site ->
                start(
                    site,
                    found ->
                        document.edit(
                            "Learn the site again",
                            () -> Calibrating.replace(document.open(), found))));
  }

  private void start(Calibrating site, Consumer<Calibration> use) {

    running = Optional.of(site);
    task.<Optional<Calibration>>run(
        "Learning the site",
        site::learn,
        found -> {
          stop();
          found.ifPresent(use);
        },
        failure -> stop());
    changed.fire();
  }

  private void add(Calibration found) {
    boolean follows = selection.scenario().equals(Subject.of(document.plugins(), document.study()));
    document.amend(
        "Calibrate the site",
        () -> {
          OpenScenario made = document.open().site().calibrated(found);
          if (follows) {
            tasks.post(() -> selection.preferScenario(made.model()));
          }
        });
  }
}
