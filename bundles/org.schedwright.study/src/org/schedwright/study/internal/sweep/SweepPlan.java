package org.schedwright.study.internal.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.internal.goals.Goal;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.table.Unit;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.edit.Studies;

/** A sweep, checked and cut loose from the study that people go on editing. */
public final class SweepPlan {
  /** The most runs: points times repeats. */
  public static final int MAX_RUNS = 1_000_000;

  /** In place of a run's number: a search, which cannot be split. */
  static final int WHOLE = -1;

  private final SweepOptions options;
  private final Map<String, String> optionTexts;
  private final ScenarioVariants cases;
  private final Optional<Search> search;
  private final SweepTable design;
  private final List<Analysis> analyses;

  /** With overrides that hold for every point. */
  public SweepPlan(Plugins plugins, Sweep sweep, Map<String, String> fixed) {
    analyses = plugins.all(Analysis.class);
    Study study = (Study) sweep.eContainer();
    Study copy = EcoreUtil.copy(study);
    cases =
        new ScenarioVariants(
            plugins,
            copy.getScenarios().get(study.getScenarios().indexOf(sweep.getScenario())),
            fixed);
    optionTexts = Entries.toMap(sweep.getOptions());
    options = new SweepOptions(optionTexts);
    List<Axis> axes = Axis.all(sweep, cases, fixed);
    design = design(sweep.getName(), axes);
    search =
        options.method.isSearch()
            ? Optional.of(
                new Search(
                    options,
                    axes,
                    cases,
                    new HeldOut(
                        options,
                        cases,
                        Studies.baseline(copy)
                            .map(baseline -> new ScenarioVariants(plugins, baseline, fixed))),
                    design))
            : Optional.empty();
    double runs =
        (double) Math.max(design.total(), search.isPresent() ? options.points : 0)
            * options.variation.count();
    if (runs > MAX_RUNS) {
      throw new InputException(
          "The sweep has "
              + Unit.count((long) runs, "run")
              + ", and the limit is "
              + Unit.count(MAX_RUNS)
              + ".");
    }
  }

  private SweepTable design(String name, List<Axis> axes) {
    List<List<String>> values = axes.stream().map(Axis::values).toList();
    if (options.method.isGoal()) {
      if (axes.size() > 1 || !axes.get(0).isNumeric()) {
        throw new InputException(
            "A goal is sought along one setting, which is a number or a duration.");
      }
      values =
          List.of(
              values.get(0).stream()
                  .sorted(Comparator.comparingDouble(axes.get(0)::number))
                  .toList());
    }
    if (options.method.isSampled()) {
      values = Samples.of(options.method, options.points, values);
    } else if (options.method.isSearch()) {
      values = Collections.nCopies(axes.size(), List.of());
    } else {
      SweepValues.requireWithinLimit(
          values.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b));
    }
    return new SweepTable(
        name,
        axes.stream().map(Axis::path).toList(),
        axes.stream().map(Axis::label).toList(),
        values,
        options.method.isSampled() || options.method.isSearch(),
        new TreeMap<>(),
        SweepTable.Finding.NONE,
        "");
  }

  /** The sweep with no point done. */
  public SweepTable design() {
    return design;
  }

  /** Equal for two plans that give the same results. */
  public Object identity() {
    List<Object> inputs =
        new ArrayList<>(List.of(design, optionTexts, search.map(Search::identity).orElse("")));
    List<Map<String, String>> probes =
        new ArrayList<>(
            List.of(design.total() == 0 ? Map.<String, String>of() : design.settings(0)));
    // A value may name another workload, platform or policy of the study.
    Stream.of(SettingPaths.POLICY, SettingPaths.WORKLOAD, SettingPaths.PLATFORM)
        .filter(design.paths()::contains)
        .forEach(
            path ->
                design.values().get(design.paths().indexOf(path)).stream()
                    .distinct()
                    .forEach(value -> probes.add(Map.of(path, value))));
    probes.stream()
        .map(point -> cases.settings(point).spec())
        .forEach(spec -> inputs.add(List.of(spec.run(), spec.warmUp(), spec.coolDown())));
    return inputs;
  }

  /** About how many runs it takes. */
  public int size() {
    return search.isPresent() ? options.points * options.variation.count() : runCount();
  }

  private int runCount() {
    return design.total() * options.variation.count();
  }

  private SweepTable.Point measure(Runs runs, int run, Progress progress) {
    int repeats = options.variation.count();
    return runs.measure(
        () -> cases.spec(design.settings(run / repeats), options.variation, run % repeats),
        options.extras,
        progress);
  }

  /** The numbers of the runs that have yet to be made, for other processes to share out. */
  int[] lacking(Runs runs) {
    Runs known = runs.withoutMaking();
    if (search.isPresent()) {
      search.get().run(known, 1, Progress.NONE, partial -> {});
      return known.lacking() == 0 ? new int[0] : new int[] {WHOLE};
    }
    return IntStream.range(0, runCount())
        .filter(run -> measure(known, run, Progress.NONE) == Runs.LOST)
        .toArray();
  }

  public boolean lacks(Runs runs) {
    return lacking(runs).length > 0;
  }

  /** Makes one of those. */
  void make(Runs runs, int run) {
    if (run == WHOLE) {
      run(runs, Parallel.cores(), Progress.NONE, partial -> {});
    } else {
      measure(runs, run, Progress.NONE);
    }
  }

  /**
   * Only metrics are kept, so memory hardly grows with the sweep.
   *
   * @param listener hears of each point as it ends, on the thread that ran it, and may ask for the
   *     table so far
   */
  public SweepTable run(
      Runs runs, int threads, Progress progress, Consumer<Supplier<SweepTable>> listener) {
    if (search.isPresent()) {
      return search.get().run(runs, threads, progress, listener);
    }
    SortedMap<Integer, SweepTable.Point> points = new ConcurrentSkipListMap<>();
    Map<Integer, SortedMap<Integer, SweepTable.Point>> open = new HashMap<>();
    var done = new AtomicInteger();
    int repeats = options.variation.count();
    int total = runCount();
    Parallel.run(
        total,
        threads,
        run -> {
          SweepTable.Point result =
              measure(
                  runs,
                  run,
                  part ->
                      progress.report(
                          Math.min(
                              1,
                              (done.get() + part * Math.min(threads, total - done.get()))
                                  / total)));
          done.incrementAndGet();
          synchronized (open) {
            SortedMap<Integer, SweepTable.Point> draws =
                open.computeIfAbsent(run / repeats, unseen -> new TreeMap<>());
            draws.put(run, result);
            if (draws.size() == repeats) {
              points.put(
                  run / repeats,
                  SweepTable.Point.mean(
                      List.copyOf(open.remove(run / repeats).values()),
                      options.variation.resamples()));
            }
          }
          listener.accept(() -> design.with(points));
        });
    SweepTable table = design.with(points);
    return options.method.isGoal()
        ? table.with(
            new Goal(options.requirements, options.method == SweepOptions.Method.LEAST).in(table))
        : analyses.stream()
            .flatMap(analysis -> analysis.conclude(table).stream())
            .findFirst()
            .map(table::concluding)
            .orElse(table);
  }
}
