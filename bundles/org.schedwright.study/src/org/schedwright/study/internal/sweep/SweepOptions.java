package org.schedwright.study.internal.sweep;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.internal.goals.Requirement;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Field;

/** How a sweep goes through its values, and what it looks for. */
public final class SweepOptions {
  /** What a sweep does. */
  public enum Method {
    GRID("every combination"),
    LATIN("Latin hypercube"),
    SOBOL("Sobol sample"),
    LEAST("least that keeps"),
    GREATEST("greatest that keeps"),
    TUNE("tune for"),
    FRONT("trade-off front");

    private final String label;

    Method(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }

    boolean isSampled() {
      return this == LATIN || this == SOBOL;
    }

    boolean isGoal() {
      return this == LEAST || this == GREATEST;
    }

    boolean isSearch() {
      return this == TUNE || this == FRONT;
    }
  }

  public static final Setting<String> METHOD =
      Setting.choice("method", "Method", Stream.of(Method.values()).map(Method::id).toList())
          .help("How the values are gone through.");
  static final Setting<Integer> POINTS =
      Setting.integer("points", "Points", 200, 2, SweepValues.MAX_POINTS)
          .help("How many combinations to try.");
  public static final Setting<String> OBJECTIVE =
      Setting.text("objective", "", Metrics.SLOWDOWN.id())
          .help(
              "The metric to improve. recordError and recordDistance calibrate the policy to the recorded waits.");
  public static final Setting<String> SECOND =
      Setting.text("second", "against", Metrics.MAX_WAIT.id()).help("The other metric.");
  public static final Setting<String> REQUIRE =
      Setting.text("require", "if", "")
          .help(
              "Bounds on metrics with commas between them, such as p95Wait < 4 h, slaViolations <= 0.");
  static final Setting<Integer> EARLIER =
      Setting.integer("earlier", "on the first %", 50, 10, 90)
          .help("It tunes on so many of the jobs, and reports on the rest.");

  static final Setting<String> GROUPS =
      Setting.choice(
              "groups",
              "Also by",
              Stream.concat(Stream.of("nothing"), Groups.KINDS.stream().map(Field::id)).toList())
          .help(
              "Adds the waits of each such group to the metrics. Any metric of a group can be named as meanWait@account:NAME.");

  final Extras extras;
  final Method method;
  final int points;
  final List<String> objectives;
  final List<Requirement> requirements;
  final int earlier;
  final Variation variation;

  SweepOptions(Map<String, String> texts) {
    method = method(texts);
    points = POINTS.read(texts);
    objectives =
        Stream.of(OBJECTIVE, SECOND)
            .filter(of(texts)::contains)
            .map(setting -> setting.read(texts))
            .toList();
    requirements = of(texts).contains(REQUIRE) ? Requirement.parse(REQUIRE.read(texts)) : List.of();
    earlier = EARLIER.read(texts);
    extras =
        Extras.of(
            Stream.concat(objectives.stream(), requirements.stream().map(Requirement::metric))
                .toList(),
            GROUPS.read(texts));
    variation = Variation.of(texts);
    if (method.isGoal() && requirements.isEmpty()) {
      throw new InputException("Say what is to be kept, such as p95Wait < 4 h.");
    }
  }

  private static Method method(Map<String, String> texts) {
    return Method.valueOf(METHOD.read(texts).toUpperCase(Locale.ROOT));
  }

  /** The options that matter, given those chosen. */
  public static List<Setting<?>> of(Map<String, String> texts) {
    List<Setting<?>> shown = new ArrayList<>(List.of(METHOD));
    shown.addAll(
        switch (method(texts)) {
          case GRID -> List.<Setting<?>>of();
          case LATIN, SOBOL -> List.<Setting<?>>of(POINTS);
          case LEAST, GREATEST -> List.<Setting<?>>of(REQUIRE);
          case TUNE -> List.<Setting<?>>of(OBJECTIVE, REQUIRE, POINTS, EARLIER);
          case FRONT -> List.<Setting<?>>of(OBJECTIVE, SECOND, REQUIRE, POINTS, EARLIER);
        });
    shown.addAll(List.of(GROUPS, Variation.COUNT));
    if (Variation.COUNT.read(texts) > 1) {
      shown.addAll(
          Variation.BY.read(texts).equals("shake")
              ? List.of(Variation.BY, Variation.SHAKE)
              : List.of(Variation.BY));
    }
    return shown;
  }
}
