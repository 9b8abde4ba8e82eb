package org.schedwright.study.internal.sweep;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.RunSpec;
import org.schedwright.study.internal.engine.ScenarioSpec;
import org.schedwright.study.internal.workload.TransformSpec;
import org.schedwright.study.internal.workload.WorkloadSpec;
import org.schedwright.traces.LogSource;

/**
 * Makes runs and remembers their metrics, so that none is made twice. A run is known by all that
 * decides it, the content of its logs included, so an edit never brings back a wrong one.
 */
public final class Runs {
  /** Within a sweep's output folder. */
  public static final String FOLDER = "runs";

  static final SweepTable.Point LOST =
      SweepTable.Point.failed(
          "Its task on the cluster failed every time. The tasks' output is in the folder "
              + FOLDER
              + ".");

  /**
   * Raised whenever a change to Schedwright changes any result, so that older runs are not taken
   * for current ones.
   */
  private static final int EDITION = 6;

  private static final Map<Engine, Map<String, SweepTable.Point>> SHARED =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final Engine engine;
  private final Map<String, SweepTable.Point> known;
  private final Optional<Journal> journal;
  private final boolean makes;
  private final AtomicInteger made = new AtomicInteger();
  private final AtomicInteger lacking = new AtomicInteger();

  private Runs(
      Engine engine,
      Map<String, SweepTable.Point> known,
      Optional<Journal> journal,
      boolean makes) {
    this.engine = engine;
    this.known = known;
    this.journal = journal;
    this.makes = makes;
  }

  public static Runs inMemory(Engine engine) {
    return new Runs(engine, new ConcurrentHashMap<>(), Optional.empty(), true);
  }

  /** With all that was run by this way in on the same engine. */
  public static Runs sharedBy(Engine engine) {
    return new Runs(
        engine,
        SHARED.computeIfAbsent(engine, unseen -> new ConcurrentHashMap<>()),
        Optional.empty(),
        true);
  }

  /** With the runs that an output folder has. New ones are added there. */
  public static Runs keptIn(Engine engine, Path out) {
    return new Runs(
            engine, new ConcurrentHashMap<>(), Optional.of(new Journal(out.resolve(FOLDER))), true)
        .load(out);
  }

  /** Takes in the runs of an output folder, if it is one. */
  public Runs load(Path out) {
    Journal.read(out.resolve(FOLDER), known::put);
    return this;
  }

  /** The same runs, but one that is not among them is lost. */
  public Runs withoutMaking() {
    return new Runs(engine, known, Optional.empty(), false);
  }

  /** From the first submission to the last. */
  long length(WorkloadSpec workload, Progress progress) {
    JobTable jobs = engine.workload(workload, progress);
    return IntStream.range(0, jobs.size())
            .mapToLong(jobs.arrivals()::get)
            .max()
            .orElse(jobs.firstSubmit())
        - jobs.firstSubmit();
  }

  public int size() {
    return known.size();
  }

  /** How many were simulated, and not remembered. */
  public int made() {
    return made.get();
  }

  int lacking() {
    return lacking.get();
  }

  /** A failure is the run's problem, and spoils no other. */
  SweepTable.Point measure(Supplier<ScenarioSpec> source, Extras extras, Progress progress) {
    progress.report(0);
    ScenarioSpec spec;
    String key;
    try {
      spec = source.get();
      key = key(spec, extras, progress);
    } catch (InputException e) {
      return SweepTable.Point.failed(InputException.explain(e));
    }
    SweepTable.Point run = known.get(key);
    if (run != null) {
      return run;
    }
    if (!makes) {
      lacking.incrementAndGet();
      return LOST;
    }
    SweepTable.Point fresh = make(spec, extras, progress);
    made.incrementAndGet();
    known.put(key, fresh);
    journal.ifPresent(file -> file.write(key, fresh));
    return fresh;
  }

  private SweepTable.Point make(ScenarioSpec spec, Extras extras, Progress progress) {
    try {
      FilteredResults results = FilteredResults.of(List.of(engine.run(spec, progress)), 0);
      Map<Metric, Double> values = Measurements.inFull(results, 0);
      values.putAll(extras.measure(results));
      return new SweepTable.Point(values, Map.of(), "");
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      return SweepTable.Point.failed(InputException.explain(e).replaceAll("\\R", " "));
    }
  }

  private String key(ScenarioSpec spec, Extras extras, Progress progress) {
    RunSpec run = spec.run();
    String text =
        List.of(
                run.with(byContent(run.workload(), progress)),
                spec.warmUp(),
                spec.coolDown(),
                extras,
                EDITION)
            .toString();
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }

  /** With checksums in place of the paths, which differ from host to host. */
  private WorkloadSpec byContent(WorkloadSpec workload, Progress progress) {
    LogSource source = workload.source();
    Map<Path, String> checksums = engine.log(source, progress).checksums();
    List<Path> contents =
        source.files().stream()
            .map(file -> Path.of(checksums.getOrDefault(file, "").replace(':', '-')))
            .toList();
    return new WorkloadSpec(
        new LogSource(contents, source.importer(), source.zone(), source.encoding()),
        workload.transforms().stream()
            .map(
                step ->
                    new TransformSpec(
                        step.config(),
                        step.other().map(other -> byContent(other, progress)),
                        step.jobs(),
                        step.parts()))
            .toList());
  }
}
