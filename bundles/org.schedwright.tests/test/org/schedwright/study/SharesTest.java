package org.schedwright.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Measurements;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;
import org.schedwright.tests.Fixtures;

/** Under every transform, with any settings, every share stays within 0 and 1. */
class SharesTest {
  private static final int DRAWS = 3;

  static Stream<String> transforms() {
    return site("").settings().stream()
        .map(SettingValue::path)
        .filter(
            path -> path.matches("workload\\.[^.]+\\..+") && !path.startsWith("workload.source."))
        .map(path -> path.split("\\.")[1])
        .distinct();
  }

  /** A few days will do, but for drawing from the log. */
  private static org.schedwright.study.Scenario site(String transform) {
    Path folder = Fixtures.ROOT.resolve("samples/site");
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(folder.resolve("jobs.sacct.gz"));
    study.readSite(List.of(folder));
    study.putTransform(
        PluginConfig.of("window")
            .with("to", List.of("resample", "future").contains(transform) ? "" : "5 d"));
    return study.addScenario("easy");
  }

  private static Optional<String> draw(Setting<?> setting, Random random) {
    if (setting.isNumeric()) {
      double steps = setting.kind() == Setting.Kind.INTEGER ? 1 : 10;
      return Optional.of(
          setting.spell(
              Math.rint(steps * random.nextDouble(setting.usual().min(), setting.usual().max()))
                  / steps));
    }
    if (setting.kind() == Setting.Kind.FLAG) {
      return Optional.of(Boolean.toString(random.nextInt(4) > 0));
    }
    return setting.choices().isEmpty()
        ? Optional.empty()
        : Optional.of(setting.choices().get(random.nextInt(setting.choices().size())));
  }

  @ParameterizedTest
  @MethodSource("transforms")
  void everyShareStaysWithinZeroAndOne(String transform) {
    var random = new Random(transform.hashCode());
    org.schedwright.study.Scenario site = site(transform);
    List<Map<Metric, Double>> measured = new ArrayList<>();
    for (int attempt = 0; attempt < 10 * DRAWS && measured.size() < DRAWS; attempt++) {
      org.schedwright.study.Scenario changed = site.copy("changed");
      try {
        site.settings().stream()
            .filter(one -> one.path().startsWith("workload." + transform + "."))
            .forEach(
                one ->
                    draw(one.setting(), random).ifPresent(value -> changed.set(one.path(), value)));
        if (transform.equals("stream")) {
          changed.set("workload.stream.jobs", "500");
        }
        if (transform.equals("future")) {
          changed.set("workload.future.months", "0.5");
          changed.set("workload.future.like", "physics");
        }
        measured.add(Measurements.inFull(FilteredResults.of(List.of(changed.run()), 0), 0));
      } catch (InputException contradictory) {
        changed.remove();
      }
    }
    assertThat(measured).isNotEmpty();
    measured.forEach(
        values ->
            values.forEach(
                (metric, value) -> {
                  if (metric.field().unit() == Unit.FRACTION && !value.isNaN()) {
                    assertThat(value).as(metric.id()).isBetween(0.0, 1 + 1e-9);
                  }
                }));
  }
}
