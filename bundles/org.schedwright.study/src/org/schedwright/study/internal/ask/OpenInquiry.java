package org.schedwright.study.internal.ask;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Evidence;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.LongRun;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ModelError;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
import org.schedwright.model.InputException;
import org.schedwright.model.Lazy;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.Gaps;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.api.Subject;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.sweep.RepeatPlan;

/** Tries each change on a copy of the study. */
final class OpenInquiry implements Inquiry {

  private final OpenStudy study;
  private final OpenScenario subject;
  private final Stages stages;
  private final Confirming confirming;
  private final Map<Change, Effect> tried = new ConcurrentHashMap<>();
  private final Lazy<ScenarioResult> today;
  private final Set<String> caveats = Collections.synchronizedSet(new TreeSet<>());

  /** While it is, nothing is repeated. */
  private volatile boolean drafting;

  private volatile boolean unconfirmed;
  private volatile Consumer<Answer> listener = answer -> {};

  OpenInquiry(OpenStudy original, Progress progress) {
    study = original.copy();
    stages = new Stages(progress);
    confirming = new Confirming(study, stages);
    subject = study.site();
    today = new Lazy<>(() -> study.engine().result(subject.spec(), quiet()));
  }

  /** It can still cancel. */
  private Progress quiet() {
    return stages.quiet();
  }

  /**
   * Answers with no repeats, and tells of that draft if they are needed. The second pass finds its
   * trials made.
   */
  Answer answer(Supplier<Answer> question, Consumer<Answer> draft) {
    listener = draft;
    drafting = true;
    Answer first = question.get();
    drafting = false;
    if (!unconfirmed) {
      return first;
    }
    draft.accept(first);
    return question.get();
  }

  @Override
  public Plugins plugins() {
    return study.engine().plugins();
  }

  @Override
  public Progress progress() {
    return quiet();
  }

  @Override
  public OpenStudy study() {
    return study;
  }

  @Override
  public OpenScenario scenario() {
    return subject;
  }

  @Override
  public ScenarioResult today() {
    return today.get();
  }

  @Override
  public Optional<ScenarioResult> record() {
    if (!today().jobs().has(JobFields.START)) {
      return Optional.empty();
    }
    OpenScenario record =
        changed(
            study.copy(),
            Change.of(Studies.RECORD_NAME, Map.of(SettingPaths.POLICY, SettingPaths.RECORDED)));
    record.model().setName(Studies.RECORD_NAME);
    record.model().setColour(0);
    return Optional.of(study.engine().result(record.spec(), quiet()));
  }

  @Override
  public Scenario plain() {
    OpenStudy copy = study.copy();
    return Subject.plain(plugins(), copy.model())
        .map(plain -> new OpenScenario(copy.engine(), plain))
        .orElseGet(() -> (OpenScenario) copy.addScenario("easy"));
  }

  @Override
  public Scenario learnedBy(Scenario plain, long instant) {
    return Calibrating.asOf((OpenScenario) plain, instant, quiet());
  }

  @Override
  public void preview(Answer answer) {
    drafting = false;
    listener.accept(answer);
  }

  private OpenScenario changed(OpenStudy copy, Change change) {
    var scenario =
        (OpenScenario)
            copy.scenario(subject.name())
                .copy(change.name().isEmpty() ? subject.name() : change.name());
    return scenario.apply(change);
  }

  @Override
  public List<Effect> compare(List<Change> changes) {
    ScenarioResult before = today();
    SortedMap<Integer, Effect> effects = new ConcurrentSkipListMap<>();
    SortedMap<Integer, InputException> faults = new ConcurrentSkipListMap<>();
    stages.run(
        changes.size(),
        (i, watcher) -> {
          try {
            Effect effect =
                Optional.ofNullable(tried.get(changes.get(i)))
                    .orElseGet(() -> trial(changes.get(i), before, watcher));
            tried.put(changes.get(i), effect);
            effects.put(i, effect);
          } catch (InputException e) {
            faults.put(i, e);
          }
        });
    if (effects.isEmpty()) {
      throw faults.values().stream()
          .findFirst()
          .orElse(new InputException("There is nothing to try."));
    }
    faults.forEach(
        (i, fault) ->
            caveats.add("“" + changes.get(i).name() + "” is left out. " + fault.getMessage()));

    return List.copyOf(effects.values());
  }

  private Effect trial(Change change, ScenarioResult before, Progress watcher) {
    ScenarioSpec spec = changed(study.copy(), change).spec();
    ScenarioResult after =
        spec.run().equals(subject.spec().run())
            ? study.engine().result(spec, before.index())
            : study.engine().trial(spec, watcher);
    return new Effect(change, FilteredResults.of(List.of(before, after), 0), Evidence.NONE);
  }

  @Override
  public Effect confirm(Effect effect) {
    return confirm(Change.NONE, effect, List::of).get(0);
  }

  @Override
  public List<Effect> confirm(Effect effect, Grouping classes) {
    return confirm(
        Change.NONE,
        effect,
        all -> Stream.concat(Stream.of(all), all.split(classes).stream()).toList());
  }

  @Override
  public Effect confirm(Effect rival, Effect effect) {
    FilteredResults pair = FilteredResults.of(List.of(rival.result(), effect.result()), 0);
    return confirm(rival.change(), new Effect(effect.change(), pair, Evidence.NONE), List::of)
        .get(0);
  }

  /** Only the figures of each repeat are kept, since its schedules are large. */
  private List<Effect> confirm(
      Change from, Effect effect, Function<FilteredResults, List<FilteredResults>> views) {
    Trust most = Judge.trustIn(today());
    List<FilteredResults> parts = views.apply(effect.results());
    if (drafting) {
      unconfirmed = true;
      return parts.stream()
          .map(
              part ->
                  new Effect(
                      effect.change(), part, new Evidence(List.of(), false, List.of(), 0, most)))
          .toList();
    }
    Function<FilteredResults, List<Comparison.Figures>> measure =
        all -> views.apply(all).stream().map(view -> Comparison.of(view).figures(1)).toList();
    List<List<Comparison.Figures>> repeats =
        confirming.repeat(draws(from, effect.change()), effect, measure);
    Optional<ModelError> error =
        plugins().all(Analysis.class).stream()
            .flatMap(
                analysis ->
                    analysis.error(effect.results().get(0), effect.result(), quiet()).stream())
            .findFirst();
    List<List<Comparison.Figures>> rivals =
        error.map(ModelError::rivals).orElse(List.of()).stream().map(measure).toList();
    return IntStream.range(0, parts.size())
        .mapToObj(
            view ->
                new Effect(
                    effect.change(),
                    parts.get(view),
                    new Evidence(
                        column(repeats, view),
                        confirming.variation().resamples(),
                        column(rivals, view),
                        error.map(ModelError::part).orElse(0.0),
                        most)))
        .toList();
  }

  private static List<Comparison.Figures> column(
      Collection<List<Comparison.Figures>> runs, int view) {
    return runs.stream().map(run -> run.get(view)).toList();
  }

  private List<List<ScenarioSpec>> draws(Change from, Change to) {
    OpenStudy copy = study.copy();
    List<OpenScenario> pair = Stream.of(from, to).map(change -> changed(copy, change)).toList();
    copy.scenarios().forEach(scenario -> scenario.tick(pair.contains(scenario)));
    return RepeatPlan.of(plugins(), copy.model(), confirming.variation(), Map.of())
        .orElseThrow()
        .draws();
  }

  @Override
  public String grounds(Effect effect, Ruling ruling) {
    return drafting ? "" : Conclusions.grounds(effect, ruling, confirming.variation(), today());
  }

  @Override
  public Optional<Answer> ask(String question, Map<String, String> inputs) {
    try {
      return plugins()
          .find(Question.class, question)
          .map(
              found ->
                  Questions.answer(
                          study, found.label(), new PluginConfig(question, inputs), quiet())
                      .answer());
    } catch (InputException hasNoAnswer) {
      return Optional.empty();
    }
  }

  @Override
  public Answer conclude(Answer answer, Effect effect, Metric metric) {
    Effect sure = effect.evidence().repeats().isEmpty() ? confirm(effect) : effect;
    Ruling ruling = sure.ruling(metric);
    Answer told =
        Conclusions.withWinners(Conclusions.withFigures(answer, sure, metric), sure)
            .trusted(ruling.trust())
            .because(grounds(sure, ruling));
    return withLongRun(told, sure);
  }

  @Override
  public Answer withLongRun(Answer answer, Effect effect) {
    Answer told = answer;
    for (Analysis analysis :
        !drafting && Judge.hasEnoughJobs(effect.results(), 1)
            ? plugins().all(Analysis.class)
            : List.<Analysis>of()) {
      for (LongRun later :
          analysis
              .longRun(
                  effect.results().get(0),
                  effect.result(),
                  effect.figure(Metrics.MEAN_WAIT),
                  quiet())
              .stream()
              .toList()) {
        told =
            later.figures().stream()
                .reduce(told.and(later.sentence()), Answer::figure, (one, other) -> other);
      }
    }
    return told;
  }

  List<String> caveats() {
    JobTable jobs = subject.workload(quiet());
    Stream<String> gaps = Gaps.of(jobs).stream().map(gap -> Gaps.describe(gap, jobs.clock()));
    return Stream.of(model(), gaps, caveats.stream()).flatMap(some -> some).toList();
  }

  /** What a calibrated site rests on. */
  private Stream<String> model() {
    if (!Subject.isCalibrated(plugins(), subject.model())) {
      return Stream.empty();
    }

    return plugins().all(Analysis.class).stream()
        .flatMap(analysis -> analysis.basis(today()).stream());
  }
}
