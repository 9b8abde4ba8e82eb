package org.schedwright.questions.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Parallel;
import org.schedwright.model.Words;
import org.schedwright.model.platform.HostList;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.GoalSeek;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/** The size that keeps a promise on waits, and the load at which the present size still does. */
public final class HowMuchCapacity extends AbstractPlugin implements Question {
  private static final Setting<Long> WAIT =
      Setting.duration("wait", "95% of jobs start within", Durations.HOUR, 0, Durations.MAX)
          .usually(0, Durations.DAY)
          .help("The promise to keep.");
  private static final Metric CORES =
      new Metric("cores", "Cores", Unit.COUNT, Metric.Better.NEITHER, "The machine's size.");
  private static final Metric GPUS =
      new Metric("gpus", "GPUs", Unit.COUNT, Metric.Better.NEITHER, "Those of the machine.");
  private static final Metric LOAD =
      new Metric(
          "load",
          "Load it can take",
          Unit.FRACTION,
          Metric.Better.NEITHER,
          "How fast jobs may arrive at today's machine, against today.");
  private static final String LOAD_PATH = "workload.load";

  /** Loads are sought within this factor of today's. */
  private static final double LOAD_RANGE = 10;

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

  @Override
  public Topic topic() {
    return Topic.PLANNING;
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return inquiry
        .scenario()
        .value(SiteSettings.CORES)
        .map(
            cores -> {
              double present =
                  Measurements.of(inquiry.today()).getOrDefault(Metrics.P95_WAIT.id(), 0.0);
              return Map.of(
                  WAIT.key(),
                  WAIT.spell(TimeBins.roundLength(Math.max(Durations.MINUTE, present / 4))));
            });
  }

  /** It ends where no job would lack room: at twice the most that all jobs want at once. */
  private static GoalSeek.Axis sizes(Inquiry inquiry) {
    ScenarioResult today = inquiry.today();
    Machine machine = today.schedule().use().machine();
    Attempts attempts = today.attempts();
    var holdings = new Holdings(today.schedule());
    ToIntFunction<IntUnaryOperator> peak =
        amount ->
            StepFunction.of(
                    today.index().started(),
                    row -> attempts.arrival()[row],
                    row -> attempts.arrival()[row] + attempts.ran(row),
                    amount)
                .peak(Long.MIN_VALUE, Long.MAX_VALUE);
    double forCores = (double) peak.applyAsInt(row -> attempts.cores()[row]) / machine.cores();
    double forGpus =
        (double) peak.applyAsInt(row -> (int) Math.ceil(holdings.gpus(row)))
            / Math.max(1, machine.total(NodeGroup::gpus));
    double most =
        Math.max(4, 2 * Math.max(forCores, machine.total(NodeGroup::gpus) > 0 ? forGpus : 0));
    double allowed =
        machine.groups().isEmpty()
            ? 1e9 / machine.cores()
            : Math.max(1.1, 0.9 * HostList.MAX_HOSTS / machine.nodes());
    int step = machine.groups().stream().mapToInt(NodeGroup::cores).min().orElse(1);
    return new GoalSeek.Axis(
        Math.min(most, allowed),
        Math.min(0.9, (double) step / machine.cores()),
        factor -> {
          long cores =
              factor == 1
                  ? machine.cores()
                  : step * Math.max(1, Math.round(machine.cores() * factor / step));
          return Change.of(
              Unit.count(cores, "core"),
              cores == machine.cores()
                  ? Map.of()
                  : Map.of(SiteSettings.CORES, Long.toString(cores)));
        });
  }

  private static GoalSeek.Axis loads(double load) {
    return new GoalSeek.Axis(
        1 / LOAD_RANGE,
        LOAD_RANGE,
        factor ->
            Change.of(
                SiteSettings.percent(factor) + " of the load",
                factor == 1 ? Map.of() : Map.of(LOAD_PATH, loadAt(load, factor))));
  }

  private static String loadAt(double load, double factor) {
    return Double.toString(Math.max(0.01, Math.min(100, Math.round(100 * factor) * load / 100)));
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    long promise = inputs.get(WAIT);
    double load = Double.parseDouble(inquiry.scenario().value(LOAD_PATH).orElse("1"));
    List<GoalSeek.Axis> axes = List.of(sizes(inquiry), loads(load));
    GoalSeek[] seeks = new GoalSeek[axes.size()];
    Parallel.run(
        seeks.length,
        Parallel.cores(),
        i -> seeks[i] = GoalSeek.of(inquiry, axes.get(i), Metrics.P95_WAIT, promise));
    GoalSeek sizes = seeks[0];
    GoalSeek loads = seeks[1];
    DataTable bySize =
        table(
            sizes,
            "95% wait by size",
            CORES.field(),
            factor -> sizes.at(factor).result().schedule().capacity());
    DataTable byLoad =
        table(
            loads,
            "95% wait by load",
            new Field(LOAD.id(), "Load, against today's", Unit.FRACTION, "How fast jobs arrive."),
            factor -> Math.round(100 * factor) / 100.0);
    var sweep =
        new Answer.Sweep(
            "Growth",
            LOAD_PATH,
            loads.factors().stream().map(factor -> loadAt(load, factor)).distinct().toList());
    String promised = "The dashed line is the promise";
    return verdict(inquiry, sizes, loads, promise)
        .figure(KeyFigure.of(LOAD, Math.rint(100 * loads.edge().orElse(Double.NaN)) / 100))
        .and(growth(loads), Answer.Lead.toSweep(Change.NONE, sweep))
        .chart(
            "The wait that 95% of jobs stay within, by the machine's size. " + promised + ".",
            () -> Figures.line(bySize, promised, promise))
        .chart(
            "The same on today's machine, as jobs arrive faster or slower.",
            () -> Figures.line(byLoad, promised, promise))
        .table(bySize)
        .table(byLoad);
  }

  private static Answer verdict(Inquiry inquiry, GoalSeek sizes, GoalSeek loads, long promise) {
    // Where today's machine will do, the figures are today's. Where no size will, they are the
    // largest's.
    Effect sure =
        inquiry.confirm(
            sizes.at(sizes.holdsToday() ? 1 : sizes.edge().orElse(sizes.tried().lastKey())));
    Ruling ruling = sure.ruling(Metrics.P95_WAIT);
    String kept = "95% of jobs within " + Durations.format(promise);
    Answer.Lead lead = Answer.Lead.to("Comparison");
    boolean few = !Judge.hasEnoughJobs(sure.results(), 1);
    Trust trust =
        few
            ? Trust.NONE
            : (ruling.helps() ? ruling.trust() : Trust.SIZE).atMost(sure.evidence().most());
    Answer answer =
        sizes.holdsToday()
            ? Answer.of(
                    few
                        ? "Too few jobs to tell, though today's machine starts " + kept + " here."
                        : enough(kept, loads, sure.evidence().most()),
                    lead)
                .and(least(sizes))
            : sizes.edge().isPresent()
                ? inquiry.withLongRun(toGrow(kept, sure, few), sure)
                : inVain(kept, sure, Obstacle.of(sure.result(), promise, inquiry.progress()));
    return answer
        .trusted(trust)
        .figure(ruling.figure())
        .figure(sure.figure(Metrics.MEAN_WAIT))
        .figure(sure.figure(Metrics.UTILISATION))
        .because(sizes.holdsToday() && trust == Trust.SIZE ? "" : inquiry.grounds(sure, ruling));
  }

  private static Answer toGrow(String kept, Effect sure, boolean few) {
    Answer answer =
        withSize(
            Answer.of(need(kept, sure, few), Answer.Lead.to("Comparison", sure.change())), sure);
    return few
        ? answer.trial("Try " + size(sure.result()), sure.change())
        : answer.action("Grow to " + size(sure.result()), sure.change());
  }

  private static Answer inVain(String kept, Effect largest, String obstacle) {
    String headline =
        Wording.headline(
            "More cores cannot start " + kept + ": " + obstacle + " is in the way.",
            Words.sentence(obstacle + " is in the way"));
    return Answer.of(headline, Answer.Lead.to("Comparison", largest.change()))
        .and(
            "The figures are those of "
                + size(largest.result())
                + ", on which no job should lack room.");
  }

  private static String enough(String kept, GoalSeek loads, Trust most) {
    if (most != Trust.SIZE) {
      return "Today's machine starts "
          + kept
          + " in a replay, which "
          + (most == Trust.NONE ? "does not match" : "only roughly explains")
          + " the recorded waits.";
    }
    long more = Math.round(100 * loads.edge().orElse(1) - 100);
    String room =
        more == 0 ? ", but can take no more load" : ", and can take about " + more + "% more load";
    return "Today's machine starts " + kept + (loads.edge().isPresent() ? room : "") + ".";
  }

  private static String need(String kept, Effect sure, boolean few) {
    String size = size(sure.result());
    if (few) {
      return Wording.headline(
          "Too few jobs to tell, though starting " + kept + " takes " + size + " here.",
          "Too few jobs to tell.");
    }
    double factor =
        (double) sure.result().schedule().capacity() / sure.results().get(0).schedule().capacity();
    return sure.evidence().most() == Trust.SIZE
        ? "Grow by about "
            + Wording.about(factor - 1, Unit.FRACTION)
            + ", to "
            + size
            + ", to start "
            + kept
            + "."
        : "Starting " + kept + " takes a larger machine, but our model cannot say how large.";
  }

  private static Answer withSize(Answer answer, Effect effect) {
    Machine before = effect.results().get(0).schedule().use().machine();
    Machine after = effect.result().schedule().use().machine();
    Answer sized =
        answer
            .figure(KeyFigure.exact(CORES, before.cores(), after.cores()))
            .caveat(
                after.groups().isEmpty()
                    ? ""
                    : "Every node group is grown alike, to whole nodes. A better mix may keep the promise with fewer cores: ask “What should we buy?”.");
    return before.total(NodeGroup::gpus) == 0
        ? sized
        : sized.figure(
            KeyFigure.exact(GPUS, before.total(NodeGroup::gpus), after.total(NodeGroup::gpus)));
  }

  private static String least(GoalSeek sizes) {
    if (sizes.edge().isEmpty()) {
      return "";
    }
    ScenarioResult least = sizes.at(sizes.edge().getAsDouble()).result();
    return least.schedule().capacity() == sizes.at(1).result().schedule().capacity()
        ? "No smaller machine keeps the promise."
        : "The smallest machine that keeps the promise has " + size(least) + ".";
  }

  private static String growth(GoalSeek loads) {
    if (loads.edge().isEmpty()) {
      return loads.holdsToday()
          ? "Faster arrivals of these jobs do not break the promise, so the log cannot tell how much growth it takes."
          : "Slower arrivals alone do not keep the promise on today's machine.";
    }
    return "Today's machine keeps the promise up to "
        + SiteSettings.percent(loads.edge().getAsDouble())
        + " of today's load.";
  }

  private static String size(ScenarioResult result) {
    long gpus = result.schedule().use().machine().total(NodeGroup::gpus);
    return Unit.count(result.schedule().capacity(), "core")
        + (gpus == 0 ? "" : " and " + Unit.count(gpus, "GPU"));
  }

  private static DataTable table(
      GoalSeek seek, String title, Field axis, ToDoubleFunction<Double> position) {
    TableOf<Double> table = new TableOf<>(seek.factors()).number(axis, position);
    Stream.of(Metrics.P95_WAIT, Metrics.UTILISATION, Metrics.DROPPED)
        .forEach(metric -> table.number(metric.field(), factor -> seek.at(factor).after(metric)));
    return table.build(title, LogClock.UNDATED);
  }
}
