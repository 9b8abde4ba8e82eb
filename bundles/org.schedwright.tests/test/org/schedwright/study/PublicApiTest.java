package org.schedwright.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.schedwright.tests.Fixtures.job;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.tests.Fixtures;

class PublicApiTest {
  /** The second job waits 99 s for the first, and the third is backfilled. */
  private static Study study(Schedwright schedwright, Path folder) {
    return schedwright.newStudy(
        Fixtures.write(
            folder.resolve("log.swf"),
            Fixtures.swf(4, job(0, 100, 3), job(1, 50, 4), job(2, 10, 1))));
  }

  @Test
  void aProgramRunsAScenarioAndReadsMetricsAndJobs(@TempDir Path folder) {
    Scenario easy = study(new Schedwright(), folder).addScenario("easy");
    assertThat(Measurements.of(easy.run())).containsEntry("totalWait", 99_000.0);
    assertThat(JobColumns.of(easy.run().index()).column("wait").number(1)).isEqualTo(99_000);
    assertThat(Measurements.of(easy.copy("larger").set("platform.cores", "8").run()))
        .containsEntry("totalWait", 0.0);
  }

  @Test
  void aWrongSettingChangesNothingAndASavedStudyOpensAsItWas(@TempDir Path folder) {
    var schedwright = new Schedwright();
    Study study = study(schedwright, folder);
    Scenario easy = study.addScenario("easy").set("platform.cores", "7");
    assertThatThrownBy(() -> easy.set("platform.cores", "0")).isInstanceOf(InputException.class);
    assertThatThrownBy(() -> easy.set("platform.colour", "red"))
        .hasMessageContaining("platform.cores");
    study.save(folder.resolve("a.study"));
    assertThat(
            schedwright
                .open(folder.resolve("a.study"))
                .scenario("easy")
                .run()
                .schedule()
                .capacity())
        .isEqualTo(7);
  }

  /** A part that a scenario gets by giving it a setting. */
  private static final class Rent extends AbstractPlugin implements PartKind {
    static final Setting<Double> PRICE = Setting.number("price", "Price", 0, 0, 10);

    Rent() {
      super("rent", "Rent", "What a core costs.", PRICE);
    }

    @Override
    public Paths paths() {
      return Paths.SINGLE;
    }

    @Override
    public boolean onlyDescribes() {
      return true;
    }
  }

  @Test
  void aPluginsPartReachesTheRecordAndTheReplay(@TempDir Path folder) {
    Study study = study(new Schedwright(Fixtures.PLUGINS.with(List.of(new Rent()))), folder);
    for (String policy : List.of("recorded", "easy")) {
      Scenario scenario = study.addScenario(policy);
      assertThat(scenario.run().schedule().use().machine().parts("rent")).isEmpty();
      ScenarioResult result = scenario.set("platform.rent.price", "3").run();
      assertThat(result.schedule().use().machine().parts("rent").get(0).read(Rent.PRICE))
          .isEqualTo(3);
      assertThat(result.replaysLog()).isEqualTo(policy.equals("easy"));
    }
  }
}
