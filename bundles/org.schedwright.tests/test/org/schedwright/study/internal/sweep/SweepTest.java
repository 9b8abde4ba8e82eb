package org.schedwright.study.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.schedwright.tests.Fixtures.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.Durations;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Sweep;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

class SweepTest {
  @TempDir Path folder;

  /** Four one-core jobs of 100 s at once. */
  private Sweep sweep(String... axes) {
    Study study =
        Fixtures.study(
            Fixtures.write(
                folder.resolve("log.swf"),
                Fixtures.swf(4, job(0, 100, 1), job(0, 100, 1), job(0, 100, 1), job(0, 100, 1))));
    Sweep sweep = StudyFactory.eINSTANCE.createSweep();
    sweep.setName("../up");
    sweep.setScenario(Fixtures.scenario(study, "easy"));
    IntStream.range(0, axes.length / 2)
        .forEach(i -> Entries.put(sweep.getAxes(), axes[2 * i], axes[2 * i + 1]));
    study.getSweeps().add(sweep);
    return sweep;
  }

  private static SweepTable run(Sweep sweep, int threads) {
    return new SweepPlan(Fixtures.PLUGINS, sweep, Map.of())
        .run(Runs.inMemory(new Engine(Fixtures.PLUGINS)), threads, Progress.NONE, partial -> {});
  }

  @Test
  void listsAndRangesGiveExactValues() {
    Setting<Double> load = Setting.number("load", "Load", 1, 0, 200);
    assertThat(SweepValues.parse(load, "0.1..0.3 step 0.1, 2, 2.0"))
        .containsExactly("0.1", "0.2", "0.3", "2");
    assertThat(SweepValues.parse(load, "100..140"))
        .hasSize(9)
        .startsWith("100", "105")
        .endsWith("140");
    assertThat(
            SweepValues.parse(Setting.duration("d", "D", 0, 0, Durations.DAY), "1h..2h step 30min"))
        .containsExactly("1 h", "1 h 30 min", "2 h");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "platform.cores | 4..1 | must rise",
        "platform.cores | 1..4 step 0 | must rise",
        "platform.cores | 0, 1 | out of range",
        "platform.cores | 1..1000000 step 1 | 1,000,000 points",
        "platform.nodes | 1 | no setting",
        "policy | easy, hard | not one of"
      })
  void aBadAxisIsRefusedBeforeAnythingRuns(String path, String values, String cause) {
    assertThatThrownBy(() -> new SweepPlan(Fixtures.PLUGINS, sweep(path, values), Map.of()))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void everyCombinationRunsWithTheSameResultOnAnyThreadCount() {
    Sweep sweep = sweep("platform.cores", "1, 2, 4", "workload.runtimes.factor", "1, 2");
    SweepTable table = run(sweep, 4);
    assertThat(
            IntStream.range(0, 6)
                .mapToDouble(point -> table.value(point, Metrics.TOTAL_WAIT) / 1000))
        .containsExactly(100 + 200 + 300.0, 1200.0, 100 + 100.0, 400.0, 0.0, 0.0);
    assertThat(table).isEqualTo(run(sweep, 1));
  }

  @Test
  void aFailedPointSpoilsNoOther() {
    SweepTable table = run(sweep("workload.filter.user", "9, 1"), 2);
    assertThat(table.points().get(0).problem()).contains("user \"9\"");
    assertThat(table.value(1, Metrics.COMPARED)).isEqualTo(4);
  }

  @Test
  void theCommandWritesTheTableAndChartsInsideItsFolder() throws IOException {
    StudyFiles.write(
        (Study) sweep("platform.cores", "1..2 step 1", "policy", "fcfs, sjbf").eContainer(),
        folder.resolve("my.study"));
    assertThat(
            Cli.run("sweep", folder.resolve("my.study"), "--out", folder.resolve("out"), "--json")
                .json())
        .containsEntry("/sweeps/0/points/3/totalWait", "200")
        .containsEntry("/sweeps/0/points/3/policy", "sjbf");
    assertThat(folder.resolve("out").toFile().list())
        .contains("1-up.csv", "1-up.xlsx", "1-up-lines.pdf", "1-up-heat-map.svg");
  }
}
