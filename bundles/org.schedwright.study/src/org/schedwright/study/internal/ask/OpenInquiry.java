package org.schedwright.study.internal.ask;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.model.InputException;
import org.schedwright.model.Lazy;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.Gaps;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.settings.SettingPaths;
import org.schedwright.study.internal.sweep.RepeatPlan;
import org.schedwright.study.internal.sweep.Variation;

/** Tries each change on a copy of the study. */
final class OpenInquiry implements Inquiry {
  private final OpenStudy study;
  private final OpenScenario subject;
  private final Progress progress;
  private final Lazy<ScenarioResult> today;
  private final Set<String> caveats = Collections.synchronizedSet(new TreeSet<>());
  private int stages;

  OpenInquiry(OpenStudy original, Progress progress) {
    study = original.copy();
    this.progress = progress;
    subject = study.site();
    today = new Lazy<>(() -> study.engine().result(subject.spec(), quiet()));
  }

  /** It can still cancel. */
  private Progress quiet() {
    return part -> progress.report(1 - Math.pow(0.5, stages));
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

  private OpenScenario changed(OpenStudy copy, Change change) {
    var scenario =
        (OpenScenario)
            copy.scenario(subject.name())
                .copy(change.name().isEmpty() ? subject.name() : change.name());
    change.edit().accept(scenario);
    return scenario;
  }

  /** Each stage takes half of what is left of the progress. */
  private void inParallel(int tasks, BiConsumer<Integer, Progress> task) {
    double left = Math.pow(0.5, stages++);
    var done = new AtomicInteger();
    Parallel.run(
        tasks,
        Parallel.cores(),
        i -> {
          task.accept(i, part -> progress.report(1 - left + left / 2 * done.get() / tasks));
          done.incrementAndGet();
        });
  }

  @Override
  public List<Effect> compare(List<Change> changes) {
    ScenarioResult before = today();
    SortedMap<Integer, Effect> effects = new ConcurrentSkipListMap<>();
    SortedMap<Integer, InputException> faults = new ConcurrentSkipListMap<>();
    inParallel(
        changes.size(),
        (i, watcher) -> {
          try {
            ScenarioSpec spec = changed(study.copy(), changes.get(i)).spec();
            ScenarioResult after =
                spec.run().equals(subject.spec().run())
                    ? study.engine().result(spec, before.index())
                    : study.engine().run(spec, watcher);
            effects.put(
                i, new Effect(changes.get(i), FilteredResults.of(List.of(before, after), 0)));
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
    ComparisonBasis.of(FilteredResults.of(List.of(before), 0))
        .warning()
        .ifPresent(
            far ->
                caveats.add(
                    "The replay of “"
                        + subject.name()
                        + "” is far from the recorded waits, so trust the direction more than the size."));
    return List.copyOf(effects.values());
  }

  @Override
  public String sureness(
      Change from, Change to, Metric metric, UnaryOperator<FilteredResults> narrow) {
    OpenStudy copy = study.copy();
    List<OpenScenario> pair = Stream.of(from, to).map(change -> changed(copy, change)).toList();
    copy.scenarios().forEach(scenario -> scenario.tick(pair.contains(scenario)));
    Variation own = Variation.of(Entries.toMap(copy.model().getRepeats()));
    Variation variation =
        own.count() > 1 ? own : new Variation(Conclusions.REPEATS, own.by(), own.shake());
    List<List<ScenarioSpec>> draws =
        RepeatPlan.of(plugins(), copy.model(), variation, Map.of()).orElseThrow().draws();
    Comparison.Figures[] figures = new Comparison.Figures[draws.size()];
    inParallel(
        draws.size(),
        (draw, watcher) ->
            figures[draw] =
                Comparison.of(
                        narrow.apply(
                            FilteredResults.of(
                                draws.get(draw).stream()
                                    .map(spec -> study.engine().run(spec, watcher))
                                    .toList(),
                                0)))
                    .figures(1));
    return Conclusions.sureness(List.of(figures), metric, variation);
  }

  @Override
  public Answer conclude(Answer answer, Effect effect, Metric metric) {
    List<String> further =
        plugins().all(Analysis.class).stream()
            .flatMap(analysis -> analysis.qualify(today(), effect.result(), quiet()).stream())
            .toList();
    return Conclusions.withWinners(answer, effect)
        .and(
            sureness(Change.NONE, effect.change(), metric, results -> results),
            Answer.Lead.to("Comparison", effect.change()))
        .and(String.join(" ", further), Answer.Lead.to("Comparison", effect.change()));
  }

  List<String> caveats() {
    JobTable jobs = subject.workload(quiet());
    return Stream.concat(
            Gaps.of(jobs).stream().map(gap -> Gaps.describe(gap, jobs.clock())), caveats.stream())
        .toList();
  }
}
