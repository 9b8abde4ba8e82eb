package org.schedwright.planning.internal.plan;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.planning.internal.future.Future;
import org.schedwright.planning.internal.future.Growth;
import org.schedwright.planning.internal.future.PastWeeks;
import org.schedwright.planning.internal.future.Resource;
import org.schedwright.study.Change;
import org.schedwright.study.Generator;
import org.schedwright.study.Scenario;

/**
 * Replays stretches of the future on the site. Two years of a full machine would take minutes each,
 * so stretches from all over the horizon stand for it.
 */
final class Futures {
  /** A machine does no more work than this part of its capacity. What comes on top piles up. */
  static final double FULLEST = 0.95;

  /** All stretches together have about so many jobs. */
  private static final int JOBS = 420_000;

  private static final long WARM_UP = Durations.WEEK;

  /**
   * One stretch as it came out.
   *
   * @param loads the work that was expected in it, over today's capacity
   * @param months the waits in each of its months
   */
  record Stretch(Map<Resource, Double> loads, List<Map<Resource, Waits>> months) {}

  final Scenario site;
  final PastWeeks past;
  final Growth growth;
  final Machine machine;
  final List<Resource> resources;
  final int horizon;
  private final Map<String, String> settings = new HashMap<>();
  private final Progress progress;

  /** By resource and month, the expected work over today's capacity. */
  private final Map<Resource, double[]> loads = new EnumMap<>(Resource.class);

  private final Map<Resource, Double> jobsPerLoad = new EnumMap<>(Resource.class);
  private final int length;

  Futures(Scenario site, PastWeeks past, Settings inputs, int horizon, Progress progress) {
    this.site = site;
    this.past = past;
    this.horizon = horizon;
    this.progress = progress;
    growth = new Growth(past, inputs);
    machine = site.machine(progress);
    Growth.SETTINGS.forEach(
        setting -> settings.put(path(setting), String.valueOf(inputs.get(setting))));
    settings.put(path(Future.UNTIL), past.log.clock().format(past.end));
    boolean apart =
        Stream.of(Resource.values())
                .allMatch(
                    resource -> resource.of(machine) > 0 && growth.demand(resource, past.end) > 0)
            && machine.groups().stream().anyMatch(group -> group.gpus() == 0);
    boolean onGpus =
        !apart && Resource.GPUS.of(machine) > 0 && growth.demand(Resource.GPUS, past.end) > 0;
    resources =
        apart ? List.of(Resource.values()) : List.of(onGpus ? Resource.GPUS : Resource.CORES);
    resources.forEach(this::measure);
    length =
        (int) Math.max(1, Math.min(Math.min(3, horizon), JOBS / 16 / Math.max(1, jobsPerMonth())));
  }

  static String path(Setting<?> setting) {
    return "workload." + Future.ID + "." + setting.key();
  }

  private void measure(Resource resource) {
    double capacity = resource.of(machine);
    // On a pool of cores, jobs with GPUs take cores like any others.
    double all =
        resources.size() > 1 || resource == Resource.GPUS
            ? 0
            : StatUtils.mean(
                    past.sums(
                        Resource.GPUS,
                        job ->
                            past.log.longs(JobFields.CORES).number(job)
                                * past.log.longs(JobFields.RUN).number(job)))
                / Durations.WEEK;
    double[] own =
        IntStream.range(0, horizon)
            .mapToDouble(
                month ->
                    (growth.demand(resource, middle(month))
                            + (all == 0
                                ? 0
                                : all
                                    * growth.demand(Resource.GPUS, middle(month))
                                    / growth.demand(Resource.GPUS, past.end)))
                        / capacity)
            .toArray();
    loads.put(resource, own);
    double weekly =
        resources.size() > 1
            ? StatUtils.mean(past.sums(resource, job -> 1))
            : (double) past.jobs() / past.count();
    jobsPerLoad.put(resource, weekly * Future.MONTH / Durations.WEEK / Math.max(1e-9, own[0]));
  }

  long start(int month) {
    return past.end + month * Future.MONTH;
  }

  private long middle(int month) {
    return start(month) + Future.MONTH / 2;
  }

  double load(Resource resource, int month) {
    return Objects.requireNonNull(loads.get(resource))[Math.min(horizon - 1, month)];
  }

  /** In a month, at a load. */
  double jobs(Resource resource, double load) {
    return load * jobsPerLoad.getOrDefault(resource, 0.0);
  }

  private double jobsPerMonth() {
    return resources.stream().mapToDouble(resource -> jobs(resource, load(resource, 0))).sum();
  }

  int count() {
    return (int) Math.max(12, Math.min(36, JOBS / Math.max(1, length * jobsPerMonth())));
  }

  /** The whole future, as a user can open it. */
  Map<String, String> whole() {
    Map<String, String> all = new HashMap<>(settings);
    all.remove(path(Future.UNTIL));
    all.put(path(Future.MONTHS), Integer.toString(horizon));
    return all;
  }

  /**
   * The stretches lie evenly over the months until the machine is full. Every third has less work,
   * to show what a purchase would do.
   */
  List<Stretch> sample(int from, int to, boolean lighter) {
    int last =
        IntStream.range(0, horizon)
            .filter(
                month -> resources.stream().allMatch(resource -> load(resource, month) >= FULLEST))
            .findFirst()
            .orElse(horizon - 1);
    List<Supplier<Stretch>> runs =
        IntStream.range(from, to)
            .<Supplier<Stretch>>mapToObj(
                number -> {
                  int month = (int) (number * 0.618_034 % 1 * Math.max(0, last - length + 2));
                  double part = lighter && number % 3 == 2 ? 0.85 - 0.15 * (number / 3 % 3) : 1;
                  Map<Resource, Double> levels =
                      resources.stream()
                          .collect(
                              Collectors.toMap(
                                  resource -> resource,
                                  resource ->
                                      part
                                          * Math.min(
                                              1, FULLEST / load(resource, month + length / 2))));
                  Scenario stretch = stretch(month, length, number + 1, levels, Change.NONE);
                  Map<Resource, Double> expected =
                      resources.stream()
                          .collect(
                              Collectors.toMap(
                                  resource -> resource,
                                  resource ->
                                      levels.getOrDefault(resource, 1.0)
                                          * load(resource, month + length / 2)));
                  return () -> new Stretch(expected, months(stretch.run(progress), month, length));
                })
            .toList();
    return inParallel(runs);
  }

  static <T> List<T> inParallel(List<Supplier<T>> runs) {
    SortedMap<Integer, T> done = new ConcurrentSkipListMap<>();
    Parallel.run(runs.size(), Parallel.cores(), i -> done.put(i, runs.get(i).get()));
    return List.copyOf(done.values());
  }

  /** A month at its full demand, on a changed site. */
  Supplier<ScenarioResult> month(int month, int seed, Change change) {
    Scenario stretch = stretch(month, 1, seed, Map.of(), change);
    return () -> stretch.run(progress);
  }

  private Scenario stretch(
      int month, int months, int seed, Map<Resource, Double> levels, Change change) {
    Map<String, String> own = new HashMap<>(settings);
    own.put(path(Generator.SEED), Integer.toString(seed));
    own.put(
        path(Future.MONTHS),
        Double.toString(months + (month == 0 ? 0 : (double) WARM_UP / Future.MONTH)));
    own.put(path(Future.FROM), month == 0 ? "" : past.log.clock().format(start(month) - WARM_UP));
    Map.of(Resource.CORES, Future.LEVEL, Resource.GPUS, Future.GPU_LEVEL)
        .forEach(
            (resource, level) ->
                own.put(
                    path(level),
                    Double.toString(
                        Math.max(
                            0.001,
                            levels.getOrDefault(
                                resources.size() > 1 ? resource : resources.get(0), 1.0)))));
    return site.copy("future").apply(change.setting(own));
  }

  List<Map<Resource, Waits>> months(ScenarioResult result, int first, int count) {
    Attempts attempts = result.attempts();
    IntFunction<Resource> kinds = Resource.of(result.jobs());
    return IntStream.range(first, first + count)
        .mapToObj(
            month -> {
              int[] rows =
                  Rows.where(
                      result.index().started(),
                      row ->
                          row < result.jobs().size()
                              && new Span(start(month), start(month + 1))
                                  .contains(attempts.arrival()[row]));
              return resources.stream()
                  .collect(
                      Collectors.toMap(
                          resource -> resource,
                          resource ->
                              Waits.of(
                                  Rows.values(
                                      Rows.where(
                                          rows,
                                          row ->
                                              resources.size() == 1
                                                  || kinds.apply(row) == resource),
                                      attempts::waited))));
            })
        .toList();
  }
}
