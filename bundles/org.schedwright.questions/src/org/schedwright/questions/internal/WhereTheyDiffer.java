package org.schedwright.questions.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Explainer;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Figures;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Style;
import org.schedwright.charts.Viewport;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Pass;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Wording;

/**
 * The first decision on which two policies part, and the jobs that make up the difference in the
 * end.
 */
public final class WhereTheyDiffer extends AbstractPlugin implements Question {
  private static final Setting<String> POLICIES =
      Setting.text("policies", "The two to compare", "")
          .as(Setting.Form.NAMES)
          .help("Scenarios, presets or the study's own policies, with a comma between them.");
  private static final Field CHANGE =
      new Field(
          "change",
          "Change in the total wait",
          Unit.DURATION,
          "Of the jobs of this kind together.");
  private static final int MOST_NAMED = 3;

  public WhereTheyDiffer() {
    super(
        "differ",
        "Where do two policies differ?",
        "The first decision on which they part, and the kinds of job that account for the result.",
        POLICIES);
  }

  @Override
  public int listPosition() {
    return 9;
  }

  /** It compares the policies as they are written, with nothing learned added to them. */
  @Override
  public boolean needsCalibration() {
    return false;
  }

  private static Stream<String> simulated(Inquiry inquiry) {
    return inquiry.study().scenarios().stream()
        .filter(one -> one.policy().isPresent())
        .map(Scenario::name);
  }

  @Override
  public Map<String, List<String>> options(Inquiry inquiry) {
    return Map.of(
        POLICIES.key(),
        Stream.of(
                simulated(inquiry),
                inquiry.study().policies().stream(),
                Stream.of("fcfs", "easy", "conservative"))
            .flatMap(names -> names)
            .distinct()
            .toList());
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return Optional.of(
        Map.of(
            POLICIES.key(),
            Stream.concat(simulated(inquiry), Stream.of("fcfs", "easy"))
                .distinct()
                .limit(2)
                .collect(Collectors.joining(", "))));
  }

  private static Scenario side(Inquiry inquiry, String name) {
    return inquiry
        .study()
        .findScenario(name)
        .orElseGet(() -> inquiry.plain().copy(name).set(SettingPaths.POLICY, name));
  }

  private static Change toSide(Inquiry inquiry, String name) {
    return inquiry
        .study()
        .findScenario(name)
        .map(known -> Change.between(inquiry.scenario(), known).named(name))
        .orElse(Change.of(name, Map.of(SettingPaths.POLICY, name)));
  }

  /** The start of a job on each side, where it has one. */
  private record Starts(int[] rows, long[] times) {
    long first() {
      return Math.min(times[0], times[1]);
    }
  }

  /** By their keys, so that the sides may have other workloads. */
  private static List<Starts> differing(List<ScenarioResult> sides) {
    Map<Long, Starts> byKey = new LinkedHashMap<>();
    for (int side = 0; side < 2; side++) {
      ScenarioResult result = sides.get(side);
      for (int row : result.index().started()) {
        int job = result.attempts().job(row);
        Starts starts =
            byKey.computeIfAbsent(
                result.index().key(job),
                key -> new Starts(new int[] {-1, -1}, new long[] {Long.MAX_VALUE, Long.MAX_VALUE}));
        starts.rows[side] = job;
        starts.times[side] = Math.min(starts.times[side], result.attempts().start()[row]);
      }
    }
    return byKey.values().stream().filter(starts -> starts.times[0] != starts.times[1]).toList();
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    List<String> names = Setting.names(inputs.get(POLICIES));
    if (names.size() != 2) {
      throw new InputException(
          "Choose two policies or scenarios, as in policies=fcfs,easy. There "
              + (names.size() == 1 ? "is " : "are ")
              + names.size()
              + " now.");
    }
    List<ScenarioResult> sides =
        names.stream().map(name -> side(inquiry, name).run(inquiry.progress())).toList();
    FilteredResults both = FilteredResults.of(sides, 0);
    if (!both.paired(1)) {
      throw new InputException(
          "The two have no job in common, so no decision of theirs can be compared.");
    }
    List<Starts> differing = differing(sides);
    Answer answer =
        differing.isEmpty()
            ? Answer.of(
                names.get(0) + " and " + names.get(1) + " start every job at the same time.",
                Answer.Lead.NOWHERE)
            : parting(inquiry, names, both, differing);
    Comparison.Figures figures = Comparison.of(both).figures(1);
    return Stream.of(Metrics.MEAN_WAIT, Metrics.MAX_WAIT, Metrics.SLOWDOWN)
        .map(metric -> KeyFigure.exact(metric, figures.before(metric), figures.after(metric)))
        .reduce(answer, Answer::figure, (one, other) -> other)
        .trusted(Trust.SIZE)
        .because(
            "These are the two schedules of this log, exactly. Whether one is better beyond chance is the question “Which policy is best here?”.");
  }

  private static Answer parting(
      Inquiry inquiry, List<String> names, FilteredResults both, List<Starts> differing) {
    long at = differing.stream().mapToLong(Starts::first).min().orElseThrow();
    List<Starts> first = differing.stream().filter(starts -> starts.first() == at).toList();
    Function<Starts, Integer> starter = starts -> starts.times[0] == at ? 0 : 1;
    Function<Starts, String> id =
        starts -> both.get(starter.apply(starts)).jobs().id(starts.rows[starter.apply(starts)]);
    int side = starter.apply(first.get(0));
    String when = both.clock().format(at);
    Answer answer =
        Answer.of(
                Wording.headline(
                    "They first part at "
                        + when
                        + ": "
                        + names.get(side)
                        + " starts job "
                        + id.apply(first.get(0))
                        + ", and "
                        + names.get(1 - side)
                        + " does not.",
                    "They first part at " + when + "."),
                Answer.Lead.NOWHERE)
            .fact(
                "firstDifference",
                Map.of("at", at / Durations.SECOND, "jobs", first.stream().map(id).toList()));
    long key = both.get(side).index().key(first.get(0).rows[side]);
    for (int one = 0; one < 2; one++) {
      int own = one;
      Map<String, Integer> rows = new LinkedHashMap<>();
      first.stream()
          .limit(MOST_NAMED)
          .forEach(starts -> rows.put(id.apply(starts), starts.rows[own]));
      Optional<Pass> pass =
          both.get(one)
              .schedule()
              .attachment(Explainer.class)
              .flatMap(explainer -> explainer.pass(at, inquiry.progress()));
      answer =
          withPass(
              answer,
              names.get(one),
              pass,
              rows,
              new Answer.Lead(
                  "Debugger",
                  toSide(inquiry, names.get(one)),
                  OptionalLong.of(key),
                  Optional.empty()));
    }
    long reach =
        Math.max(10 * Durations.MINUTE, both.get(side).attempts().ran(first.get(0).rows[side]));
    Answer drawn =
        answer.chart(
            "Both schedules around the first difference. The job is outlined.",
            () -> around(both, at, reach, key));
    return byKind(drawn, names, both, differing.size());
  }

  /** What one side decided about the jobs, which are given by their ids and rows. */
  private static Answer withPass(
      Answer answer,
      String side,
      Optional<Pass> pass,
      Map<String, Integer> rows,
      Answer.Lead lead) {
    if (pass.isEmpty()) {
      return answer.and("Under " + side + ", the scheduler did not look at the queue then.");
    }
    DataTable queue = pass.get().queue();
    return answer
        .and(
            rows.entrySet().stream()
                .map(
                    job ->
                        "Job "
                            + job.getKey()
                            + " under "
                            + side
                            + ": "
                            + StringUtils.uncapitalize(
                                pass.get()
                                    .decision(job.getValue())
                                    .orElse("not at the head of the queue"))
                            + ".")
                .collect(Collectors.joining(" ")),
            lead)
        .table(new DataTable("The queue under " + side, queue.clock(), queue.columns()));
  }

  private static Figure around(FilteredResults both, long at, long reach, long key) {
    Figure figure =
        both.plugins()
            .get(Chart.class, "schedule")
            .draw(
                new Viewport(
                    both.within(new Span(at - reach, at + 3 * reach)),
                    700,
                    420,
                    OptionalLong.of(key)));
    Style.mark(figure.chart().getXYPlot(), at, "they part", Palette.VERMILION);
    // It shows its own moment, and not the time window that the other charts share.
    return new Figure(figure.chart(), figure.data(), false, figure.probe());
  }

  /** Jobs are narrow or wide, and short or long, against the median job. */
  private static Answer byKind(Answer answer, List<String> names, FilteredResults both, int moved) {
    int[] own = both.rows(1, FilteredResults.Scope.COMPARED);
    int[] base = both.against(1).rows(0, FilteredResults.Scope.COMPARED);
    Attempts before = both.get(0).attempts();
    long cores =
        Math.round(StatUtils.percentile(Rows.values(base, row -> before.cores()[row]), 50));
    long run = TimeBins.roundLength(StatUtils.percentile(Rows.values(base, before::ran), 50));
    double[] changes = new double[4];
    int[] counts = new int[4];
    for (int i = 0; i < base.length; i++) {
      int kind = (before.cores()[base[i]] > cores ? 2 : 0) + (before.ran(base[i]) > run ? 1 : 0);
      changes[kind] += both.get(1).attempts().waited(own[i]) - before.waited(base[i]);
      counts[kind]++;
    }
    IntFunction<String> label =
        kind ->
            (kind < 2 ? "up to " : "over ")
                + Unit.count(cores, "core")
                + (kind % 2 == 0 ? " and up to " : " and over ")
                + Durations.format(run);
    List<Integer> kinds =
        IntStream.range(0, 4)
            .filter(kind -> counts[kind] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(kind -> -Math.abs(changes[kind])))
            .toList();
    DataTable table =
        new TableOf<>(kinds)
            .text(
                new Field("kind", "Jobs of", Unit.TEXT, "Their cores and their run time."),
                label::apply)
            .number(CHANGE, kind -> changes[kind])
            .number(Metrics.COMPARED.field(), kind -> counts[kind])
            .build("What " + names.get(1) + " changes, by kind of job", LogClock.UNDATED);
    int most = kinds.get(0);
    return answer
        .and(
            "In all, "
                + Unit.count(moved, "job", "starts", "start")
                + " at another time. Jobs of "
                + label.apply(most)
                + " account for "
                + Wording.about(
                    Math.abs(changes[most])
                        / Math.max(1, Arrays.stream(changes).map(Math::abs).sum()),
                    Unit.FRACTION)
                + " of the change, and wait "
                + (changes[most] < 0 ? "less" : "longer")
                + " under "
                + names.get(1)
                + ".")
        .chart(
            "How the total wait changes, by the size and run time of the jobs.",
            () -> Figures.bars(table, "", 0))
        .table(table);
  }
}
