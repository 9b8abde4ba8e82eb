package org.schedwright.questions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Utilisation;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Fixtures;

/** Answers on the shared site that a careless comparison gets wrong. */
class SharedSiteAnswersTest {
  @TempDir Path folder;

  private static Study open(String log) {
    Path site = Fixtures.shared("traces/site");
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(site.resolve(log));
    study.readSite(List.of(site));
    return study;
  }

  @Test
  void aShorterLimitIsJudgedByWhenJobsFinish() throws IOException {
    Asked answer = Asked.onTheSharedSite("time-limit", "limit=12h");
    assertThat(answer.headline()).contains("time to finish").doesNotContain("falls");
    assertThat(answer.figure("meanTimeToFinish", "after"))
        .isGreaterThan(answer.figure("meanTimeToFinish", "before"));
    assertThat(answer.statement())
        .contains("7 d in long", "most of all astro")
        .doesNotContain("nobody loses");
    assertThat(answer.list("actions/0/commands", ""))
        .contains("scontrol update PartitionName=long MaxTime=720");
    assertThat(answer.list("actions/0/undo", ""))
        .contains("scontrol update PartitionName=long MaxTime=7-00:00:00");
  }

  @Test
  void thePiecesOfAJobShareItsCpuTime() {
    org.schedwright.study.Scenario site = open("jobs.sacct.gz").addScenario("slurm");
    double whole = Measurements.of(site.run()).get("cpuEfficiency");
    double split =
        Measurements.of(site.set("workload.adapt.limit", "12 h").run()).get("cpuEfficiency");
    // A restart of 10 min in every 12 h does no work.
    assertThat(split).isBetween(whole * (1 - 10 / 720.0), whole);
  }

  @Test
  void aFewLateJobsDoNotStretchTheSpanOfARate() throws IOException {
    Asked answer = Asked.onTheSharedSite("crowding", "who=u15");
    List<String> remedies = answer.list("tables/0/rows", "/remedy");
    List<String> use = answer.list("tables/0/rows", "/utilisation");
    // The user has 2% of the core-hours, so holding back all of them could cost no more.
    assertThat(Double.parseDouble(use.get(remedies.indexOf("a cap of 12 GPUs for u15"))))
        .isCloseTo(Double.parseDouble(use.get(0)), within(0.02));
    assertThat(answer.headline())
        .as("That cap makes all jobs wait ten times as long")
        .doesNotContain("12 GPUs");
  }

  @Test
  void theOthersAreThoseOnTheSameNodes() throws IOException {
    JobTable jobs = open("jobs.sacct.gz").log(Progress.NONE).jobs();
    long onCpuNodes =
        IntStream.range(0, jobs.size())
            .filter(
                row ->
                    jobs.longs(JobFields.RUN).get(row) >= 1000
                        && !jobs.texts(JobFields.ACCOUNT).get(row).equals("astro")
                        && !jobs.texts(JobFields.PARTITION).get(row).equals("gpu"))
            .count();
    assertThat(Asked.onTheSharedSite("crowding", "who=astro").statement())
        .contains("The others are the " + Unit.count(onCpuNodes, "job"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"<", ">="})
  void aFilterOnTheSubmitTimeMeasuresThatTime(String side) {
    List<ScenarioResult> record =
        List.of(open("jobs-from-september.sacct.gz").addScenario("recorded").run());
    long date = record.get(0).jobs().clock().parse("2025-09-22");
    Span time =
        side.equals("<") ? new Span(Span.ALWAYS.from(), date) : new Span(date, Span.ALWAYS.to());
    assertThat(Utilisation.of(FilteredResults.of(record, 0, "submit" + side + "2025-09-22"), 0))
        .isEqualTo(Utilisation.of(FilteredResults.of(record, 0).within(time), 0))
        .isBetween(0.8, 0.9);
  }

  @Test
  void aWaitNamesItsLimit() throws IOException {
    assertThat(Asked.onTheSharedSite("why", "job=4119271").statement())
        .contains("mostly because your 24 GPUs were in use", "sooner at half the size");
  }

  @Test
  void aJobThatStillWaitsGetsItsCausesAndItsForecast() throws IOException {
    JobTable jobs = open("jobs.sacct.gz").log(Progress.NONE).jobs();
    int job =
        IntStream.range(0, jobs.size())
            .filter(row -> jobs.texts(JobFields.STATE).get(row).equals(JobFields.PENDING))
            .findFirst()
            .orElseThrow();
    Asked answer = Asked.onTheSharedSite("why", "job=" + jobs.id(job));
    assertThat(answer.headline()).containsPattern("has waited .* so far, .*because");
    assertThat(answer.figure("wait", "after"))
        .isCloseTo((jobs.lastSubmit() - jobs.arrivals().get(job)) / 1000.0, within(3600.0));
    assertThat(answer.figure("startsIn", "after"))
        .isBetween(answer.figure("startsIn", "low"), answer.figure("startsIn", "high"));
  }

  @Test
  void wasteLeadsWithWhatCanBeWonBack() throws IOException {
    Asked answer = Asked.onTheSharedSite("waste");
    // The largest user, u01, leaves most unused, but is 86% efficient and so within the margin.
    assertThat(answer.headline()).contains("core time", "u04");
    assertThat(answer.statement()).contains("GPU-hours", "how busy the GPUs were");
  }

  @Test
  void theSameHardwareIsOneProductWithAChoiceOfPlace() throws IOException {
    Asked answer = Asked.onTheSharedSite("buy", "budget=100000");
    assertThat(answer.text("inputs/types")).isEqualTo("cn: 9600; gpu: 69600");
    assertThat(answer.statement()).contains("Put the cn nodes in the partitions short");
    assertThat(answer.list("tables/0/rows", "/mix")).anyMatch(mix -> mix.endsWith("cn in short"));
  }

  @Test
  void grownNodeGroupsGetNamesOfTheirOwn() throws IOException {
    Asked answer = Asked.onTheSharedSite("what-if", "platform.cores=9792");
    // 20 nodes become 23 and 100 become 116, all of which are called cn.
    assertThat(answer.list("actions/0/commands", ""))
        .anyMatch(line -> line.contains("NodeName=cn[121-123] "))
        .anyMatch(line -> line.contains("NodeName=cn[124-139] "));
  }
}
