package org.schedwright.grid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.TextColumn;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.study.internal.sweep.SweepTemplates;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Fixtures;

/** What a grid's operator is told. */
class GridAdviceTest {
  @TempDir Path folder;

  /** A job of a minute comes every ten seconds, to each of three sites in turn. */
  private Path log() {
    return Fixtures.write(
        folder.resolve("log.csv"),
        IntStream.range(0, 600)
            .mapToObj(job -> 10 * job + ",60,1,site" + job % 3 + "\n")
            .collect(Collectors.joining("", "submit,run,cores,site\n", "")));
  }

  private Study roomyGrid() {
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(log());
    study.addPart(new PartConfig("big", PluginConfig.of("site").with("cores", "600")));
    study.addScenario("glite").set("policy.wms.times", "constant");
    return study;
  }

  /**
   * Five workers that take 10 s match 43,200 jobs a day. Submission takes 2.5 s on four, and so
   * could do more.
   */
  @Test
  void theSlowestStageOfTheWmsIsItsBottleneck() throws IOException {
    roomyGrid().save(folder.resolve("grid.study"));
    Asked answer = Asked.of("bottleneck", folder.resolve("grid.study"));
    assertThat(answer.figure("jobsPerDay", "after")).isCloseTo(43_200, withinPercentage(2));
    assertThat(answer.text("bottleneck/single")).isEqualTo("Waiting");
    assertThat(answer.figure("jobsPerDayInCollections", "after")).isGreaterThan(100_000);
  }

  @Test
  void allBrokersPayTheSameTimes() throws IOException {
    roomyGrid().save(folder.resolve("grid.study"));
    assertThat(
            Asked.of("broker", folder.resolve("grid.study"))
                .list("tables/0/rows", "/meanOverhead")
                .stream()
                .mapToDouble(Double::parseDouble)
                .distinct())
        .hasSize(1);
  }

  @Test
  void aLogThatNamesSitesIsAGridWithContention() throws IOException {
    Asked answer = Asked.of("broker", log());
    assertThat(answer.list("caveats", "")).anyMatch(caveat -> caveat.contains("fill 80%"));
    assertThat(answer.list("tables", "/title"))
        .contains("Overhead by load", "Overhead by age of the information");
  }

  /** Handing over takes a minute, so the jobs of the last 70 s or so have not reached the site. */
  @Test
  void theQueueOfAGridHasTheJobsInItsBroker() {
    OpenStudy study = OpenStudy.of(roomyGrid());
    DataTable queue =
        study.engine().queue(study.site().spec().run(), 1_005_000, Progress.NONE).orElseThrow();
    assertThat(Fixtures.texts((TextColumn) queue.column("site")))
        .hasSize(7)
        .containsOnly("(broker)");
  }

  @Test
  void tuningVariesTheFourWeightsOnOtherSeeds() {
    OpenStudy study = OpenStudy.of(roomyGrid());
    SweepTemplates.Template tuning =
        SweepTemplates.tuning(
            new ScenarioSettings(
                Fixtures.PLUGINS, ((OpenScenario) study.addScenario("capability")).model()),
            false);
    assertThat(tuning.axes().keySet())
        .hasSize(4)
        .allMatch(path -> path.startsWith("policy.capability."));
    assertThat(tuning.options()).containsValues("seeds", "meanTimeToFinish");
  }

  /** Sixty jobs come at once, four times a day, and one worker needs ten minutes to match them. */
  @Test
  void tooFewMatchmakersAreAFinding() throws IOException {
    Path bursts =
        Fixtures.write(
            folder.resolve("bursts.csv"),
            IntStream.range(0, 60 * 4 * 14)
                .mapToObj(job -> job / 60 * 21_600 + ",60,1\n")
                .collect(Collectors.joining("", "submit,run,cores\n", "")));
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(bursts);
    study.addPart(new PartConfig("big", PluginConfig.of("site").with("cores", "600")));
    study.addScenario("glite").set("policy.wms.times", "constant").set("policy.wms.matchers", "1");
    study.save(folder.resolve("grid.study"));

    Asked answer = Asked.of("findings", folder.resolve("grid.study"));

    assertThat(answer.text("findings/0/kind")).as(answer.headline()).isEqualTo("broker");
    assertThat(answer.set()).containsExactly("policy.wms.matchers=4");
  }
}
