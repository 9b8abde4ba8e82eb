package org.schedwright.study.internal.ask;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.study.Answer;
import org.schedwright.study.Question;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.api.Subject;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.settings.ScenarioSettings;

/** Asks the questions of a study. */
public final class Questions {
  private Questions() {}

  public static AskedQuestion add(Study study, Question question) {
    AskedQuestion asked = StudyFactory.eINSTANCE.createAskedQuestion();
    asked.setName(Studies.freeName(question.label(), study.getQuestions()));
    asked.setPlugin(question.id());
    study.getQuestions().add(asked);
    return asked;
  }

  /** Those that fit the study, which nobody else may be changing. */
  public static List<Question> fitting(OpenStudy study, Progress progress) {
    var inquiry = new OpenInquiry(study, progress);
    return inquiry.plugins().all(Question.class).stream()
        .filter(question -> question.suggest(inquiry).isPresent())
        .toList();
  }

  /** The user's inputs, and suggestions for the rest. */
  public static Map<String, String> inputs(OpenStudy study, PluginConfig asked, Progress progress) {
    Question question = study.engine().plugins().get(Question.class, asked.id());
    var inquiry = new OpenInquiry(calibrated(study, question, progress), progress);
    Map<String, String> inputs =
        new TreeMap<>(
            question
                .suggest(inquiry)
                .orElseThrow(
                    () ->
                        new InputException(
                            "“"
                                + question.label()
                                + "” cannot be answered here. "
                                + question.misfit(inquiry))));
    inputs.putAll(asked.settings());
    question
        .settings()
        .forEach(setting -> inputs.putIfAbsent(setting.key(), setting.defaultText()));
    return inputs;
  }

  public static Map<String, List<String>> options(OpenStudy study, String id, Progress progress) {
    return study
        .engine()
        .plugins()
        .get(Question.class, id)
        .options(new OpenInquiry(study, progress));
  }

  /** The standing question as it would be added to a study, if one is installed. */
  public static Optional<AskedQuestion> standing(Plugins plugins) {
    return plugins.all(Question.class).stream()
        .filter(Question::isStanding)
        .findFirst()
        .map(question -> add(StudyFactory.eINSTANCE.createStudy(), question));
  }

  public static PluginConfig config(AskedQuestion asked) {
    return new PluginConfig(asked.getPlugin(), Entries.toMap(asked.getInputs()));
  }

  private static OpenStudy calibrated(OpenStudy study, Question question, Progress progress) {
    return question.needsCalibration()
        ? Calibrating.calibrate(study.copy(), progress)
        : study.copy();
  }

  public static Answered answer(
      OpenStudy study, String name, PluginConfig asked, Progress progress) {
    return answer(study, name, asked, Optional.empty(), progress);
  }

  /**
   * @param draft hears of a first answer, before its repeats are made
   */
  public static Answered answer(
      OpenStudy given,
      String name,
      PluginConfig asked,
      Optional<Consumer<Answered>> draft,
      Progress progress) {
    Question question = given.engine().plugins().get(Question.class, asked.id());
    OpenStudy study = calibrated(given, question, progress);
    Map<String, String> inputs = inputs(study, asked, progress);
    question
        .scenarioInput()
        .map(inputs::get)
        .flatMap(study::findScenario)
        .flatMap(
            judged ->
                Subject.beside(
                    study.engine().plugins(), study.model(), ((OpenScenario) judged).model()))
        .ifPresent(study.model()::setBaseline);
    var inquiry = new OpenInquiry(study, progress);
    Supplier<Answer> asking = () -> question.answer(inquiry, new Settings(question, inputs));
    Function<Answer, Answered> answered =
        answer -> new Answered(asked.id(), name, inputs, inquiry.scenario().name(), answer, false);
    Answer answer =
        draft
            .map(
                listener -> inquiry.answer(asking, first -> listener.accept(answered.apply(first))))
            .orElseGet(asking);
    return answered.apply(
        answer
            .caveats(inquiry.caveats())
            .withEachAction(action -> Actions.filledIn(action, study, progress)));
  }

  /** One that has no answer says why, and spoils no other. */
  public static Answered attempt(OpenStudy study, AskedQuestion asked, Progress progress) {
    try {
      return answer(study, asked.getName(), config(asked), progress);
    } catch (InputException e) {
      return Answered.failure(asked.getName(), config(asked), String.valueOf(e.getMessage()));
    }
  }

  /** Equal for two states of a study in which a question has the same answer. */
  public static Object identity(OpenStudy study, AskedQuestion asked) {
    Plugins plugins = study.engine().plugins();
    Function<org.schedwright.model.study.Scenario, Object> state =
        scenario -> {
          var settings = new ScenarioSettings(plugins, scenario);
          return settings.isValid() ? settings.spec() : settings.slots();
        };
    Optional<Object> site = Subject.of(plugins, study.model()).map(state);
    boolean ofScenarios =
        plugins
            .find(Question.class, asked.getPlugin())
            .flatMap(Question::scenarioInput)
            .isPresent();
    List<Object> others =
        ofScenarios ? study.model().getScenarios().stream().map(state).toList() : List.of();
    return List.of(
        study.engine(),
        asked.getName(),
        config(asked),
        site,
        others,
        Entries.toMap(study.model().getRepeats()));
  }
}
