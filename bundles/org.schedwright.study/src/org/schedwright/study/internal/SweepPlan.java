package org.schedwright.study.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.SweepTable;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.Entries;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.Sweep;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;

/** A sweep, checked and cut loose from the study that people go on editing. */
public final class SweepPlan {
  private final Plugins plugins;
  private final Scenario scenario;
  private final SweepTable design;
  private final Map<String, String> fixed;

  /** With overrides that hold for every point. */
  public SweepPlan(Plugins plugins, Sweep sweep, Map<String, String> fixed) {
    this.plugins = plugins;
    this.fixed = fixed;
    Study study = (Study) sweep.eContainer();
    scenario =
        EcoreUtil.copy(study).getScenarios().get(study.getScenarios().indexOf(sweep.getScenario()));
    Map<String, String> axes = Entries.toMap(sweep.getAxes());
    if (axes.isEmpty()) {
      throw new InputException("The sweep \"" + sweep.getName() + "\" has no setting to vary.");
    }
    List<ScenarioSettings> variants = variants(axes.getOrDefault(ScenarioSettings.POLICY, ""));
    List<List<String>> values = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    axes.forEach(
        (path, text) -> {
          List<Setting<?>> tied =
              Stream.of(path.split(SweepTable.TIE))
                  .<Setting<?>>map(
                      one -> {
                        ScenarioSettings.requirePath(one, variants);
                        return variants.stream()
                            .flatMap(variant -> variant.find(one).stream())
                            .findFirst()
                            .orElseThrow()
                            .setting();
                      })
                  .toList();
          values.add(
              tied.size() == 1
                  ? SweepValues.parse(tied.get(0), text)
                  : SweepValues.parseTied(tied, text));
          labels.add(
              tied.stream()
                  .map(Setting::labelWithUnit)
                  .collect(Collectors.joining(" : "))
                  .replace(" weight :", " :"));
        });
    fixed.keySet().forEach(path -> ScenarioSettings.requirePath(path, variants));
    SweepValues.requireWithinLimit(
        values.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b));
    design =
        new SweepTable(
            sweep.getName(),
            List.copyOf(axes.keySet()),
            List.copyOf(labels),
            List.copyOf(values),
            new TreeMap<>());
  }

  /** A swept policy may bring settings that the scenario's own lacks. */
  private List<ScenarioSettings> variants(String policies) {
    return Stream.concat(
            Stream.of(settings(Map.of())),
            Arrays.stream(policies.split(","))
                .filter(name -> !name.isBlank())
                .map(name -> settings(Map.of(ScenarioSettings.POLICY, name))))
        .toList();
  }

  /** EMF objects are not safe to read from two threads. */
  private synchronized ScenarioSettings settings(Map<String, String> point) {
    Map<String, String> overrides = new HashMap<>(fixed);
    overrides.putAll(point);
    return new ScenarioSettings(plugins, scenario, overrides);
  }

  /** The sweep with no point done. */
  public SweepTable design() {
    return design;
  }

  /** Equal for two plans that give the same results. */
  public Object identity() {
    List<Object> inputs = new ArrayList<>(List.of(design.paths(), design.values()));
    // Each value of each axis, since one may name another workload or policy of the study.
    for (int axis = 0; axis < design.paths().size(); axis++) {
      String path = design.paths().get(axis);
      boolean byName =
          Set.of(ScenarioSettings.POLICY, ScenarioSettings.WORKLOAD, ScenarioSettings.PLATFORM)
              .contains(path);
      for (String value :
          byName ? design.values().get(axis) : design.values().get(axis).subList(0, 1)) {
        Map<String, String> point = design.settings(0);
        if (byName) {
          point.put(path, value);
        }
        ScenarioSpec spec = settings(point).spec();
        inputs.add(List.of(spec.run(), spec.warmUp(), spec.coolDown()));
      }
    }
    return inputs;
  }

  /**
   * Runs every point. Only metrics are kept, so memory does not grow with the sweep.
   *
   * @param listener hears of each point as it ends, on the thread that ran it
   */
  public SweepTable run(
      Engine engine,
      int threads,
      Progress progress,
      BiConsumer<Integer, SweepTable.Point> listener) {
    SortedMap<Integer, SweepTable.Point> points = new ConcurrentSkipListMap<>();
    var done = new AtomicInteger();
    int total = design.total();
    Parallel.run(
        total,
        threads,
        index -> {
          SweepTable.Point point =
              point(engine, index, part -> progress.report((double) done.get() / total));
          points.put(index, point);
          done.incrementAndGet();
          listener.accept(index, point);
        });
    return design.with(points);
  }

  private SweepTable.Point point(Engine engine, int index, Progress progress) {
    try {
      progress.report(0);
      ScenarioSpec spec = settings(design.settings(index)).spec();
      ScenarioResult result =
          ScenarioResults.of(engine, spec, engine.simulate(spec.run(), progress));
      Scene scene = Scene.of(List.of(result), 0);
      Map<Metric, Double> metrics = Metrics.of(scene, 0);
      metrics.putAll(result.schedule().agreements().exist() ? scene.audit(0).details() : Map.of());
      return new SweepTable.Point(metrics, "");
    } catch (InputException e) {
      return new SweepTable.Point(Map.of(), String.valueOf(e.getMessage()));
    }
  }
}
