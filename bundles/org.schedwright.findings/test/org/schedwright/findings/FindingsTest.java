package org.schedwright.findings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.findings.PlantedSite.Fault;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.SiteLogs;

/**
 * Findings and changes on sites whose truth we know. {@code -Dschedwright.sites=3} tries three
 * sites of each kind.
 */
class FindingsTest {
  private static final int SITES = Integer.getInteger("schedwright.sites", 1);
  private static final int FIRST_SEED = Integer.getInteger("schedwright.seed", 1);

  @TempDir Path folder;

  private static IntStream seeds(int each) {
    return IntStream.range(FIRST_SEED, FIRST_SEED + each * SITES);
  }

  private static double mean(long[] waits) {
    return Arrays.stream(waits).average().orElseThrow();
  }

  private static double load(Fault fault) {
    return fault == Fault.WHOLE_NODES
        ? 0.33
        : fault == Fault.MEMORY || fault == Fault.IDLE_PARTITION ? 0.58 : 0.68;
  }

  @Test
  void theFirstFindingIsThePlantedFaultWithItsGain() throws IOException {
    List<String> misses = new ArrayList<>();
    int sites = 0;
    for (Fault fault : EnumSet.complementOf(EnumSet.of(Fault.NONE))) {
      for (int seed : seeds(1).toArray()) {
        var site = new PlantedSite(folder, fault, 100 * fault.ordinal() + seed);
        List<PlantedSite.Job> jobs = site.jobs(load(fault), 1);
        double sound = mean(new PlantedSite(folder, Fault.NONE, 0).waits(jobs));
        long[] waits = site.waits(jobs);
        site.writeLog(jobs, waits);
        Asked answer = Asked.of("findings", folder);
        double truth = 1 - sound / mean(waits);
        double said =
            answer.text("findings/0/kind").isEmpty()
                ? 0
                : 1 - answer.figure("meanWait", "after") / answer.figure("meanWait", "before");
        String line =
            "%s %d: truth %.2f, said %.2f: %s"
                .formatted(fault, seed, truth, said, answer.headline());
        System.out.println(line);
        if (!answer.text("findings/0/kind").equals(fault.kind) || Math.abs(said - truth) > 0.15) {
          misses.add(line);
        }
        sites++;
      }
    }
    assertThat(misses).hasSizeLessThanOrEqualTo(sites / 10);
  }

  @Test
  void aHealthySiteIsToldSo() throws IOException {
    List<String> found = new ArrayList<>();
    for (int seed : seeds(3).toArray()) {
      var site = new PlantedSite(folder, Fault.NONE, seed);
      List<PlantedSite.Job> jobs = site.jobs(0.55 + 0.1 * (seed % 3), 1);
      site.writeLog(jobs, site.waits(jobs));
      found.add(Asked.of("findings", folder).headline());
    }
    assertThat(found)
        .filteredOn(headline -> !headline.contains("looks healthy"))
        .hasSizeLessThanOrEqualTo(found.size() / 10);
  }

  /** The configuration that is given is that of the later half. */
  private Asked changed(Fault before, Fault after, double growth, int seed) throws IOException {
    var site = new PlantedSite(folder, after, seed);
    List<PlantedSite.Job> jobs = site.jobs(0.6, growth);
    long[] earlier = new PlantedSite(folder, before, seed).waits(jobs);
    long[] later = site.waits(jobs);
    site.writeLog(
        jobs,
        IntStream.range(0, jobs.size())
            .mapToLong(
                job ->
                    (jobs.get(job).submit() < PlantedSite.MIDDLE * 86_400L ? earlier : later)[job])
            .toArray());
    Asked answer =
        Asked.of(
            "changed",
            seed % 2 == 0 ? folder.resolve("jobs.sacct") : folder,
            "date=" + SiteLogs.iso(PlantedSite.MIDDLE * 86_400L).substring(0, 10));
    System.out.printf(
        "%s %s %.1f %d: %.0f in %.0f..%.0f: %s%n",
        before,
        after,
        growth,
        seed,
        answer.figure("meanWaitByRules", "before"),
        answer.figure("meanWaitByRules", "low"),
        answer.figure("meanWaitByRules", "high"),
        answer.headline());
    return answer;
  }

  private static boolean claimsAChange(Asked answer) {
    double control = answer.figure("meanWaitByRules", "before");
    return control < answer.figure("meanWaitByRules", "low")
        || control > answer.figure("meanWaitByRules", "high");
  }

  @Test
  void aChangeOfTheRulesIsToldFromARiseInDemand() throws IOException {
    List<Boolean> real = new ArrayList<>();
    List<Boolean> none = new ArrayList<>();
    for (int seed : seeds(2).toArray()) {
      real.add(changed(Fault.NONE, Fault.CORES_PER_USER, 1, seed).headline().contains("hurt"));
      real.add(changed(Fault.JOBS_PER_USER, Fault.NONE, 1.1, seed).headline().contains("helped"));
      none.add(claimsAChange(changed(Fault.NONE, Fault.NONE, 1.3, seed)));
    }
    assertThat(real).filteredOn(told -> !told).hasSizeLessThanOrEqualTo(real.size() / 10);
    assertThat(none).filteredOn(claimed -> claimed).hasSizeLessThanOrEqualTo(none.size() / 10);
  }

  @Test
  void tooShortALogGetsItsReason() {
    Path log = Fixtures.write(folder.resolve("two.swf"), Fixtures.swf(4, Fixtures.job(0, 10, 1)));
    assertThat(Cli.run("ask", "findings", log).err()).contains("The log is too short");
    assertThat(Cli.run("ask", "changed", log).err()).contains("two weeks or more");
  }

  @Test
  void theSharedSitesLimitOnGpusIsFound() throws IOException {
    Asked answer = Asked.onTheSharedSite("findings");
    assertThat(answer.text("findings/0/kind")).isEqualTo("limit");
    assertThat(answer.list("findings/0/actions/0/commands", ""))
        .anyMatch(line -> line.matches("sacctmgr .*gres/gpu=.*"));
    assertThat(answer.list("findings/0/actions/0/undo", ""))
        .anyMatch(line -> line.contains("gres/gpu=24"));
  }
}
