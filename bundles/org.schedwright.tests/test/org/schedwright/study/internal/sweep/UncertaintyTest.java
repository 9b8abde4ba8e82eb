package org.schedwright.study.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.DefaultLocation;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.Interval;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.study.Study;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.study.Generator;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Queues;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;

class UncertaintyTest {
  @TempDir Path folder;

  /** M/M/1 with runs of 1,000 s, so the mean wait is 1,000 s × load / (1 − load). */
  @NonNullByDefault({DefaultLocation.PARAMETER, DefaultLocation.RETURN_TYPE})
  static final class Mm1 extends AbstractPlugin implements Generator {
    private static final Setting<Double> LOAD = Setting.number("load", "Load", 0.5, 0, 1);
    private static final Setting<Integer> WEEKS = Setting.integer("weeks", "Weeks", 12, 1, 100);

    Mm1() {
      super("mm1", "M/M/1", "", SEED, LOAD, WEEKS);
    }

    @Override
    public Log generate(Settings settings, Progress progress) {
      return new Log(
          id(),
          Fixtures.table(
              Queues.poisson(
                  new Random(RandomStreams.of(settings.get(SEED), id()).nextLong()),
                  (int) ((settings.get(WEEKS) + 0.5) * 604.8 * settings.get(LOAD)),
                  1000 / settings.get(LOAD),
                  1000)),
          1,
          false,
          Map.of(),
          List.of());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"seeds", "weeks"})
  void intervalsCoverAKnownMeanAboutAsOftenAsTheySay(String vary) {
    Plugins plugins = Fixtures.PLUGINS.with(List.of(new Mm1()));
    var engine = new Engine(plugins);
    var source = new LogSource(List.of(), PluginConfig.of("mm1"), "", "UTF-8");
    Study study = Studies.empty(source, engine.log(source, Progress.NONE));
    Studies.addScenario(plugins, study, "fcfs");
    int experiments = 200;
    long covered =
        IntStream.range(0, experiments)
            .filter(
                experiment -> {
                  Interval wait =
                      RepeatPlan.of(
                              plugins,
                              study,
                              new Variation(8, vary, 1000),
                              Map.of("workload.source.seed", Integer.toString(100 * experiment)))
                          .orElseThrow()
                          .run(engine, 2, Progress.NONE)
                          .value(0, Metrics.MEAN_WAIT);
                  return Math.abs(wait.mean() - 1_000_000) <= wait.margin();
                })
            .count();
    // 190 are expected, with a standard deviation of 3.1.
    assertThat(covered).isBetween(181L, 199L);
  }

  @ParameterizedTest
  @CsvSource({"0.8, 12", "0.5, 4", "0.8, 4"})
  void intervalsByWeeksHoldUnderLoadAndOnShortLogs(double load, int weeks) {
    Plugins plugins = Fixtures.PLUGINS.with(List.of(new Mm1()));
    var engine = new Engine(plugins);
    var source = new LogSource(List.of(), PluginConfig.of("mm1"), "", "UTF-8");
    Study study = Studies.empty(source, engine.log(source, Progress.NONE));
    Studies.addScenario(plugins, study, "fcfs");
    long covered =
        IntStream.range(0, 100)
            .filter(
                experiment -> {
                  Map<String, String> log =
                      Map.of(
                          "workload.source.seed",
                          "" + experiment,
                          "workload.source.load",
                          "" + load,
                          "workload.source.weeks",
                          "" + weeks);
                  Interval wait =
                      RepeatPlan.of(plugins, study, new Variation(10, "weeks", 1000), log)
                          .orElseThrow()
                          .run(engine, 2, Progress.NONE)
                          .value(0, Metrics.MEAN_WAIT);
                  return Math.abs(wait.mean() - 1_000_000 * load / (1 - load)) <= wait.margin();
                })
            .count();

    assertThat(covered).isGreaterThanOrEqualTo(90);
  }

  @Test
  void theIntervalIsStudentsAndPairingRemovesSharedNoise() {
    // t(0.975, 3) = 3.182, and the standard deviation is 1.291.
    assertThat(Interval.of(new double[] {1, 2, 3, 4}, 0).margin())
        .isCloseTo(3.182 * 1.291 / 2, within(0.001));
    double[] base = {100, 200, 300, 400};
    assertThat(
            Judge.verdict(
                    Metrics.MEAN_WAIT,
                    Interval.paired(new double[] {98, 199, 298, 399}, base, 0),
                    false)
                .label())
        .isEqualTo("better");
    assertThat(
            Judge.verdict(
                    Metrics.UTILISATION,
                    Interval.paired(new double[] {98, 199, 298, 399}, base, 0),
                    false)
                .label())
        .isEqualTo("worse");
    assertThat(
            Judge.verdict(
                    Metrics.MEAN_WAIT,
                    Interval.paired(new double[] {90, 209, 290, 405}, base, 0),
                    false)
                .label())
        .isEqualTo("cannot tell");
  }

  private Path log() {
    var random = new Random(1);
    return Fixtures.write(
        folder.resolve("log.swf"),
        Fixtures.swf(
            8,
            IntStream.range(0, 1000)
                .mapToObj(
                    i -> Fixtures.job(i * 400L, 1 + random.nextInt(1000), 1 + random.nextInt(8)))
                .toArray(Fixtures.Job[]::new)));
  }

  @Test
  void scenariosShareTheirDrawsAndTheComparisonGivesVerdicts() throws IOException {
    Cli run = Cli.run("simulate", log(), "--policy", "easy,easy,fcfs,recorded", "--repeats", "10");
    assertThat(run.out()).containsPattern("Mean wait .*±.* cannot tell .* worse \\(.*±.*\\)\n");
    Map<String, String> json =
        Cli.run("simulate", log(), "--policy", "easy,easy", "--repeats", "5", "--json").json();
    assertThat(Double.parseDouble(json.get("/repeats/0/margin"))).isPositive();
    assertThat(
            json.keySet().stream().filter(key -> key.endsWith("/differenceMargin")).map(json::get))
        .containsOnly("0");
    assertThat(
            Cli.run("simulate", log(), "--policy", "easy,fcfs", "--repeats", "3", "--vary", "seeds")
                .out())
        .contains("say nothing of how sure")
        .doesNotContain("worse");
  }
}
