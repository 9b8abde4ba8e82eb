package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;

/**
 * Keeps the answer to the selected question in step with the study. Answers that an edit has not
 * overtaken are kept.
 */
public final class Asking {
  /** A drag of a slider should not start a question at every step. */
  private static final int PATIENCE_MILLIS = 250;

  public final Signal changed = new Signal();

  private final Tasks tasks;
  private final StudyDocument document;
  private final Selection selection;
  private final Standing standing;
  private final LatestTask task;
  private final Map<AskedQuestion, Map.Entry<Object, Answered>> answers = new HashMap<>();
  private final Map<AskedQuestion, Map<String, String>> inputs = new HashMap<>();
  private Object working = "";
  private Optional<Answered> draft = Optional.empty();
  private final Map<AskedQuestion, Map<String, List<String>>> options = new HashMap<>();

  @Inject
  public Asking(Tasks tasks, StudyDocument document, Selection selection, Standing standing) {
    this.standing = standing;
    this.tasks = tasks;
    this.document = document;
    this.selection = selection;
    task = new LatestTask(tasks);
    document.closing.listen(answers::clear);
    document.closing.listen(inputs::clear);
    document.closing.listen(options::clear);
    Stream.of(document.changed, document.reloaded, selection.partChanged)
        .forEach(signal -> signal.listen(this::follow));
  }

  /** Never one from before the latest edit. */
  public Optional<Answered> answer(AskedQuestion asked) {
    Object identity = Questions.identity(document.open(), asked);
    standing.answer(identity).ifPresent(known -> answers.put(asked, Map.entry(identity, known)));
    return Optional.ofNullable(answers.get(asked))
        .filter(known -> known.getKey().equals(identity))
        .map(Map.Entry::getValue);
  }

  /** The same, even if an edit has overtaken it. */
  public Optional<Answered> latest(AskedQuestion asked) {
    return Optional.ofNullable(answers.get(asked)).map(Map.Entry::getValue);
  }

  /** The first answer to the open question, while its repeats are being made. */
  public Optional<Answered> draft() {
    return draft;
  }

  /** The user's, and the suggestions as far as they are known. */
  public Map<String, String> inputs(AskedQuestion asked) {
    Map<String, String> all = new HashMap<>(inputs.getOrDefault(asked, Map.of()));
    all.putAll(Entries.toMap(asked.getInputs()));
    return all;
  }

  /** The names that its form can offer, as far as they are known. */
  public Map<String, List<String>> options(AskedQuestion asked) {
    return options.getOrDefault(asked, Map.of());
  }

  private void follow() {
    Optional<AskedQuestion> open = selection.question().filter(asked -> answer(asked).isEmpty());
    Object wanted = open.map(asked -> Questions.identity(document.open(), asked)).orElse("");
    if (!wanted.equals(working)) {
      working = wanted;
      task.cancel();
      draft = Optional.empty();
      open.ifPresent(
          asked ->
              tasks.later(
                  answers.containsKey(asked) ? PATIENCE_MILLIS : 0,
                  () -> {
                    if (working == wanted) {
                      start(asked, wanted);
                    }
                  }));
    }
    changed.fire();
  }

  private void start(AskedQuestion asked, Object identity) {
    OpenStudy copy = document.copy();
    String name = asked.getName();
    PluginConfig config = Questions.config(asked);

    Consumer<Answered> publish =
        done -> {
          answers.put(asked, Map.entry(identity, done));
          draft = Optional.empty();
          if (!done.failed()) {
            standing.adopt(identity, done);
          }
          working = "";
          changed.fire();
        };
    task.<Answered>run(
        "Answering",
        progress -> {
          Map<String, List<String>> names = Questions.options(copy, config.id(), progress);
          Map<String, String> suggested =
              Questions.inputs(copy, PluginConfig.of(config.id()), progress);
          tasks.post(
              () -> {
                inputs.put(asked, suggested);
                options.put(asked, names);
                changed.fire();
              });
          Consumer<Answered> first =
              one ->
                  tasks.post(
                      () -> {
                        if (working == identity) {
                          draft = Optional.of(one);
                          changed.fire();
                        }
                      });
          return Questions.answer(copy, name, config, Optional.of(first), progress);
        },
        publish,
        failure ->
            publish.accept(
                Answered.failure(
                    name,
                    config,
                    failure instanceof CancellationException
                        ? "It was cancelled. Change an input to ask again."
                        : InputException.explain(failure))));
  }
}
