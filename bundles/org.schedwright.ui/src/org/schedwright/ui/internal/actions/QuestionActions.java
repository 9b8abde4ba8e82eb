package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.model.study.Scenario;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Question;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;

/** Asks questions, and follows an answer to what lies behind it. */
public final class QuestionActions {
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final StudyActions edits;
  private final Views views;

  @Inject
  public QuestionActions(
      Prompts prompts,
      StudyDocument document,
      Selection selection,
      StudyActions edits,
      Views views) {
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    this.edits = edits;
    this.views = views;
  }

  public void choose() {
    List<Question> all = document.plugins().all(Question.class);
    prompts
        .choose(
            "Ask a Question",
            "What would you like to know?",
            all.stream().map(Question::label).toList())
        .ifPresent(place -> ask(all.get(place)));
  }

  /** One that the study has already is shown again. */
  public void ask(Question question) {
    Optional<AskedQuestion> known =
        document.study().getQuestions().stream()
            .filter(asked -> asked.getPlugin().equals(question.id()))
            .findFirst();
    known.ifPresentOrElse(
        selection::select,
        () -> edits.add("Ask a question", () -> Questions.add(document.study(), question)));
    views.reveal(View.ANSWER);
  }

  /** Goes to the first decision on which two scenarios or policies part. */
  public void differ(String one, String other) {
    document
        .plugins()
        .find(Question.class, "differ")
        .ifPresent(
            question -> {
              ask(question);
              selection
                  .question()
                  .ifPresent(asked -> set(asked, "policies", one + ", " + other, new Object()));
            });
  }

  public void set(AskedQuestion asked, String key, String value, Object gesture) {
    document.edit("Change the question", gesture, () -> Entries.put(asked.getInputs(), key, value));
  }

  public void accept(Answered answered, Answer.Offer offer) {
    try {
      offer.edit().accept(document.copy());
      document.edit(offer.label(), () -> offer.edit().accept(document.open()));
      views.reveal(offer.view());
    } catch (InputException e) {
      prompts.fail(answered.name(), e);
    }
  }

  public void follow(Answered answered, Answer.Lead lead) {
    try {
      document
          .open()
          .findScenario(answered.scenario())
          .filter(site -> !lead.change().equals(Change.NONE) || lead.sweep().isPresent())
          .ifPresent(site -> make(site.name(), lead));
      lead.job()
          .ifPresent(
              key ->
                  document.study().getScenarios().stream()
                      .filter(
                          scenario ->
                              scenario.isShown()
                                  && scenario.getPolicy() == null
                                  && lead.change().equals(Change.NONE))
                      .findFirst()
                      .or(selection::scenario)
                      .ifPresent(
                          scenario -> {
                            selection.select(scenario);
                            selection.chooseJob(
                                Optional.of(new Selection.ChosenJob(scenario.getName(), key)));
                          }));
      views.reveal(lead.view());
    } catch (InputException e) {
      prompts.fail("Cannot Open the Scenario", e);
    }
  }

  /** It is tried on a copy first, since an edit that fails halfway would leave its traces. */
  private void make(String site, Answer.Lead lead) {
    Change change = lead.change();
    Optional<Scenario> baseline = Studies.baseline(document.study());
    Function<OpenStudy, Scenario> maker =
        study -> {
          var own = (OpenScenario) study.scenario(site);
          OpenScenario made = change.name().isEmpty() ? own : own.copy(change.name());
          made.apply(change);
          lead.sweep()
              .ifPresent(
                  sweep ->
                      made.addSweep(sweep.name(), sweep.path(), String.join(", ", sweep.values())));
          return made.model();
        };
    Scenario trial = maker.apply(document.copy());
    RunSpec wanted = new ScenarioSettings(document.plugins(), trial).spec().run();
    Optional<Scenario> known =
        Studies.shown(document.study()).stream()
            .filter(
                scenario ->
                    !change.name().isEmpty()
                        && lead.sweep().isEmpty()
                        && scenario.getName().startsWith(change.name()))
            .filter(
                scenario -> {
                  var settings = new ScenarioSettings(document.plugins(), scenario);
                  return settings.isValid() && settings.spec().run().equals(wanted);
                })
            .findFirst();
    known.ifPresentOrElse(
        selection::select,
        () ->
            edits.add(
                "Open what an answer tried",
                () -> {
                  int sweeps = document.study().getSweeps().size();
                  Scenario made = maker.apply(document.open());
                  return document.study().getSweeps().size() > sweeps
                      ? document.study().getSweeps().get(sweeps)
                      : made;
                }));
    if (!baseline.equals(Studies.baseline(document.study()))) {
      prompts.tell(
          "“" + site + "” is now the baseline, as it is in the answer. Ctrl+B chooses another.");
    }
  }
}
