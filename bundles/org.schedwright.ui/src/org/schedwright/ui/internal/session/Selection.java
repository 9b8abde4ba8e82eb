package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.Optional;
import org.schedwright.analysis.Pick;
import org.schedwright.model.Span;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.Scenario;
import org.schedwright.study.internal.api.Subject;
import org.schedwright.study.internal.edit.Studies;

/** The one time window, filter and selection that all views share. */
public final class Selection {
  /** A job by its key, and the scenario in which it was chosen. */
  public record ChosenJob(String scenario, long key) {}

  /** The window, filter or selected scenario has changed. */
  public final Signal focusChanged = new Signal();

  public final Signal partChanged = new Signal();
  public final Signal jobChanged = new Signal();
  public final Signal pickChanged = new Signal();

  private final StudyDocument document;
  private Span window = Span.ALWAYS;
  private String filter = "";
  private Optional<Scenario> scenario = Optional.empty();
  private Optional<Named> part = Optional.empty();
  private Optional<AskedQuestion> question = Optional.empty();
  private Optional<ChosenJob> job = Optional.empty();
  private Optional<Pick> pick = Optional.empty();

  @Inject
  public Selection(StudyDocument document) {
    this.document = document;
    document.opened.listen(this::reset);
  }

  private void reset() {
    window = Span.ALWAYS;
    filter = "";
    scenario = Optional.empty();
    question = document.study().getQuestions().stream().findFirst();
    part = question.map(Named.class::cast);
    partChanged.fire();
    chooseJob(Optional.empty());
    setPick(Optional.empty());
    focusChanged.fire();
  }

  public Span window() {
    return window;
  }

  public void setWindow(Span chosen) {
    if (!chosen.equals(window)) {
      window = chosen;
      focusChanged.fire();
    }
  }

  public String filter() {
    return filter;
  }

  public void setFilter(String text) {
    if (!text.equals(filter)) {
      filter = text;
      focusChanged.fire();
    }
  }

  /**
   * The scenario selected last. Until one is, that which stands for the site, as the likeliest
   * start for a what-if.
   */
  public Optional<Scenario> scenario() {
    scenario =
        scenario
            .filter(document::contains)
            .or(() -> Subject.of(document.plugins(), document.study()));
    return scenario
        .or(() -> Studies.shown(document.study()).stream().findFirst())
        .or(() -> document.study().getScenarios().stream().findFirst());
  }

  /** The part of the study selected last, of any kind. */
  public Optional<Named> part() {
    return part.filter(document::contains).or(this::scenario);
  }

  /** The question selected last. With none, the Answer view shows the site. */
  public Optional<AskedQuestion> question() {
    return question.filter(document::contains);
  }

  public void leaveQuestion() {
    question = Optional.empty();
    part = part.filter(chosen -> !(chosen instanceof AskedQuestion));
    partChanged.fire();
  }

  public void select(Named chosen) {
    if (chosen instanceof AskedQuestion asked) {
      question = Optional.of(asked);
    }
    part = Optional.of(chosen);
    if (chosen instanceof Scenario one) {
      scenario = Optional.of(one);
      setPick(pick.filter(picked -> picked.scenario().equals(one.getName())));
    }
    if (chosen instanceof Policy policy
        && scenario().filter(current -> current.getPolicy() == policy).isEmpty()) {
      scenario =
          Studies.shown(document.study()).stream()
              .filter(one -> one.getPolicy() == policy)
              .findFirst()
              .or(this::scenario);
    }
    partChanged.fire();
    focusChanged.fire();
  }

  /** Makes it the selected scenario, and leaves any other selected part as it is. */
  void preferScenario(Scenario chosen) {
    part = part.filter(selected -> !(selected instanceof Scenario));
    scenario = Optional.of(chosen);
    partChanged.fire();
    focusChanged.fire();
  }

  public Optional<ChosenJob> job() {
    return job;
  }

  public void chooseJob(Optional<ChosenJob> chosen) {
    if (!chosen.equals(job)) {
      job = chosen;
      jobChanged.fire();
    }
  }

  /** The jobs behind the bar or point that was clicked last. */
  public Optional<Pick> pick() {
    return pick;
  }

  public void setPick(Optional<Pick> picked) {
    if (!picked.equals(pick)) {
      pick = picked;
      pickChanged.fire();
    }
  }
}
