package org.schedwright.questions.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;

/** The size that keeps a promise on waits, and the load at which the present size still does. */
public final class HowMuchCapacity extends AbstractPlugin implements Question {
  private static final Setting<Long> WAIT =
      Setting.duration("wait", "95% of jobs start within", Durations.HOUR, 0, Durations.MAX)
          .usually(0, Durations.DAY)
          .help("The promise to keep.");
  private static final double[] MORE = {1.05, 1.1, 1.15, 1.2, 1.3, 1.5, 2, 3};
  private static final double[] LESS = {0.95, 0.9, 0.85, 0.8, 0.7, 0.6, 0.5, 0.33};
  private static final String CORES = "platform.cores";
  private static final String LOAD = "workload.load";

  /** One setting at some factors of its present value, from the hardest case to the easiest. */
  private record Series(List<Double> factors, List<Effect> effects, long promise) {
    /** The hardest case that keeps the promise, as do all easier ones. */
    OptionalInt limit() {
      return IntStream.iterate(
              effects.size() - 1,
              i ->
                  i >= 0
                      && !effects.get(i).dropsMore()
                      && effects.get(i).after(Metrics.P95_WAIT) <= promise,
              i -> i - 1)
          .min();
    }

    DataTable table(String title, Field axis, IntToDoubleFunction position) {
      return TableOf.range(effects.size())
          .number(axis, position::applyAsDouble)
          .number(Metrics.P95_WAIT.field(), i -> effects.get(i).after(Metrics.P95_WAIT))
          .number(Metrics.UTILISATION.field(), i -> effects.get(i).after(Metrics.UTILISATION))
          .number(Metrics.DROPPED.field(), i -> effects.get(i).after(Metrics.DROPPED))
          .build(title, LogClock.UNDATED);
    }
  }

  public HowMuchCapacity() {
    super(
        "capacity",
        "How much capacity keeps a promise?",
        "The cores that a promise on waits needs, and the growth that today's machine can take.",
        WAIT);
  }

  @Override
  public int listPosition() {
    return 2;
  }

  private static double present(Inquiry inquiry) {
    return Measurements.of(inquiry.today()).getOrDefault(Metrics.P95_WAIT.id(), 0.0);
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return Sites.value(inquiry, CORES)
        .map(
            cores ->
                Map.of(
                    WAIT.key(),
                    WAIT.spell(
                        TimeBins.roundLength(Math.max(Durations.MINUTE, present(inquiry) / 4)))));
  }

  private static Series series(
      Inquiry inquiry,
      double[] factors,
      Comparator<Double> order,
      DoubleFunction<Change> change,
      long promise) {
    Map<Change, Double> tried = new LinkedHashMap<>();
    DoubleStream.concat(DoubleStream.of(1), Arrays.stream(factors))
        .boxed()
        .sorted(order)
        .forEach(factor -> tried.put(change.apply(factor), factor));
    List<Effect> effects = inquiry.compare(List.copyOf(tried.keySet()));
    return new Series(
        effects.stream().map(effect -> tried.getOrDefault(effect.change(), 1.0)).toList(),
        effects,
        promise);
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    long promise = inputs.get(WAIT);
    boolean kept = present(inquiry) <= promise;
    int cores = Integer.parseInt(Sites.value(inquiry, CORES).orElseThrow());
    double load = Double.parseDouble(Sites.value(inquiry, LOAD).orElse("1"));
    Series sizes =
        series(
            inquiry,
            kept ? LESS : MORE,
            Comparator.naturalOrder(),
            factor ->
                Change.of(
                    Sites.percent(factor) + " of the cores",
                    Map.of(CORES, Long.toString(Math.max(1, Math.round(cores * factor))))),
            promise);
    Series loads =
        series(
            inquiry,
            kept ? MORE : LESS,
            Comparator.reverseOrder(),
            factor ->
                Change.of(
                    Sites.percent(factor) + " of the load",
                    Map.of(LOAD, Double.toString(load * factor))),
            promise);
    return conclude(inquiry, sizes, loads, cores, load);
  }

  private static Answer conclude(
      Inquiry inquiry, Series sizes, Series loads, int cores, double load) {
    long promise = sizes.promise;
    Effect chosen = sizes.effects.get(sizes.limit().orElse(sizes.effects.size() - 1));
    int size = chosen.result().schedule().capacity();

    DataTable bySize =
        sizes.table(
            "95% wait by size",
            new Field("cores", "Cores", Unit.COUNT, "The machine's size."),
            i -> sizes.effects.get(i).result().schedule().capacity());
    DataTable byLoad =
        loads.table(
            "95% wait by load",
            new Field("load", "Load, against today's", Unit.FRACTION, "How fast jobs arrive."),
            loads.factors::get);
    String promised = "The dashed line is the promise";
    Answer answer =
        Answer.of(
                need(sizes, chosen) + chosen.words(Metrics.P95_WAIT) + ".",
                Answer.Lead.to("Comparison", chosen.change()))
            .and(
                growth(loads),
                Answer.Lead.to(
                    "Sweep",
                    new Change(
                        "",
                        scenario ->
                            scenario.addSweep(
                                "Growth",
                                LOAD,
                                loads.factors.stream()
                                    .sorted()
                                    .map(factor -> Double.toString(load * factor))
                                    .collect(Collectors.joining(", "))))))
            .chart(
                "The wait that 95% of jobs stay within, by the machine's size. " + promised + ".",
                () -> Figures.line(bySize, promised, promise))
            .chart(
                "The same on today's machine, as jobs arrive faster or slower.",
                () -> Figures.line(byLoad, promised, promise))
            .table(bySize)
            .table(byLoad)
            .caveat(
                chosen.result().schedule().use().machine().groups().isEmpty()
                    ? ""
                    : "This is with every node group grown or shrunk alike, to whole nodes. A better mix may keep the promise with fewer cores: ask “What should we buy?”.");
    return size == cores ? answer : inquiry.conclude(answer, chosen, Metrics.P95_WAIT);
  }

  private static String growth(Series loads) {
    if (loads.limit().isEmpty()) {
      return "Today's machine keeps the promise at no load that was tried.";
    }
    double factor = loads.factors.get(loads.limit().getAsInt());
    if (factor == 1) {
      return "Today's machine keeps it, and can take less than 5% of growth.";
    }
    return factor > 1
        ? "Today's machine can take "
            + (loads.limit().getAsInt() == 0 ? "at least " : "")
            + Sites.percent(factor - 1)
            + " more jobs and still keep it."
        : "Today's machine can take no growth: it keeps the promise only at "
            + Sites.percent(factor)
            + " of today's load.";
  }

  private static String size(ScenarioResult result) {
    long gpus = result.schedule().use().machine().total(NodeGroup::gpus);
    return Unit.count(result.schedule().capacity(), "core")
        + (gpus == 0 ? "" : " and " + Unit.count(gpus, "GPU"));
  }

  private static String need(Series sizes, Effect chosen) {
    String promise = "95% of jobs within " + Durations.format(sizes.promise);
    return sizes.limit().isPresent()
        ? "Starting "
            + promise
            + " takes "
            + size(chosen.result())
            + ", against "
            + size(chosen.results().get(0)).replaceAll(" (core|GPU)s?", "")
            + " today: the "
        : "No size that was tried starts "
            + promise
            + ", so a limit or the policy is in the way. With "
            + size(chosen.result())
            + ", the ";
  }
}
