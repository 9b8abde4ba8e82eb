package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.Preferences;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;

/** Asks the standing question once for each log, when the site's model is ready. */
public final class Standing {
  public final Signal changed = new Signal();

  private final Tasks tasks;
  private final StudyDocument document;
  private final Simulations simulations;
  private final Learning learning;
  private final LatestTask task;
  private final Optional<AskedQuestion> question;
  private Optional<Answered> latest = Optional.empty();
  private boolean done;

  /** The state of the study that it was asked of, and that study's logs. */
  private Object identity = "";

  private Object logs = "";

  @Inject
  public Standing(Tasks tasks, StudyDocument document, Simulations simulations, Learning learning) {
    this.tasks = tasks;
    this.document = document;
    this.simulations = simulations;
    this.learning = learning;
    task = new LatestTask(tasks);
    question = Questions.standing(document.plugins());
    document.closing.listen(this::forget);
    // Later, since learning that has just ended has yet to add its scenario.
    Stream.of(simulations.changed, learning.changed)
        .forEach(signal -> signal.listen(() -> tasks.later(1, this::follow)));
  }

  /** It may be a first part of the answer, or one that an edit has overtaken. */
  public Optional<Answered> latest() {
    return latest;
  }

  public boolean isCurrent() {
    return question
        .filter(asked -> Questions.identity(document.open(), asked).equals(identity))
        .isPresent();
  }

  /** The whole answer, if this is the same question of the same site. */
  public Optional<Answered> answer(Object wanted) {
    return latest.filter(answered -> done && wanted.equals(identity));
  }

  /** Takes the answer that the user has asked for, if it is to the same question. */
  void adopt(Object of, Answered answered) {
    if (question
        .filter(asked -> Questions.identity(document.open(), asked).equals(of))
        .isPresent()) {
      task.cancel();
      identity = of;
      publish(answered, true);
    }
  }

  private void forget() {
    task.cancel();
    logs = "";
    latest = Optional.empty();
    changed.fire();
  }

  private void follow() {
    if (!document.isOpen() || question.isEmpty() || !Preferences.get(Preferences.FINDINGS)) {
      return;
    }
    Object now = List.of(document.engine(), Studies.source(document.study().getWorkloads().get(0)));
    if (now.equals(logs) && !isCurrent()) {
      // What-ifs need the cores more.
      task.cancel();
      changed.fire();
    } else if (!now.equals(logs) && simulations.running().isEmpty() && !learning.isRunning()) {
      forget();
      logs = now;
      start(question.get());
    }
  }

  private void start(AskedQuestion asked) {
    OpenStudy copy = document.copy();
    Object own = Questions.identity(copy, asked);
    identity = own;
    done = false;
    Consumer<Answered> partly =
        first ->
            tasks.post(
                () -> {
                  if (identity == own && !done) {
                    publish(first, false);
                  }
                });
    task.<Answered>run(
        "Looking for what to fix",
        progress ->
            Questions.answer(
                copy, asked.getName(), Questions.config(asked), Optional.of(partly), progress),
        answered -> publish(answered, true),
        failure -> {
          if (!(failure instanceof CancellationException)) {
            publish(
                Answered.failure(
                    asked.getName(), Questions.config(asked), InputException.explain(failure)),
                true);
          }
        });
  }

  private void publish(Answered answered, boolean whole) {
    latest = Optional.of(answered);
    done = whole;
    changed.fire();
  }
}
