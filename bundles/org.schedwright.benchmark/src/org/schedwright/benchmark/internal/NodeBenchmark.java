package org.schedwright.benchmark.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.study.internal.engine.SimulationTime;

/**
 * Clusters with named nodes, and deep queues. A unit is the baseline's time on SDSC-BLUE in this
 * run.
 */
public final class NodeBenchmark {
  private static final String HEADER =
      "JobID|User|Account|Submit|Start|End|Elapsed|Timelimit|State|NNodes|ReqCPUS|AllocCPUS|ReqTRES\n";
  private static final String TASK =
      "1_%d|u|a|2024-01-01T00:00:00|2024-01-01T00:00:00|2024-01-01T00:%2$02d:%3$02d|00:%2$02d:%3$02d|01:00:00|COMPLETED|1|1|1|cpu=1,mem=%4$dM\n";

  private final Path shared;
  private final Path scratch;
  private final double unit;

  private NodeBenchmark(Path shared, Path scratch)
      throws IOException, ReflectiveOperationException {
    this.shared = shared;
    this.scratch = scratch;
    var baseline = new Baseline(shared, scratch);
    unit = baseline.unit();
  }

  /**
   * Arguments: the shared folder, a scratch folder, and the parts to run: site, sites, closures,
   * growth, archive or huge.
   */
  public static void main(String[] args)
      throws IOException, ReflectiveOperationException, InterruptedException {
    var benchmark = new NodeBenchmark(Path.of(args[0]), Path.of(args[1]));
    for (String part : List.of(args).subList(2, args.length)) {
      switch (part) {
        case "site" -> benchmark.site();
        case "sites" -> benchmark.sites();
        case "closures" -> benchmark.closures();
        case "growth" -> benchmark.growth();
        case "archive" -> benchmark.archive();
        default -> benchmark.huge();
      }
    }
  }

  /** The best of some runs, in milliseconds. */
  private static double time(Scenario scenario, int runs) {
    return IntStream.range(0, runs)
        .mapToDouble(
            run ->
                1000
                    * scenario
                        .run()
                        .schedule()
                        .attachment(SimulationTime.class)
                        .orElseThrow()
                        .seconds())
        .min()
        .orElseThrow();
  }

  private Study modern(int nodes) throws IOException, InterruptedException {
    Path folder = scratch.resolve("modern-" + nodes);
    if (Files.notExists(folder)) {
      SimulatorBenchmark.process(
          "python3",
          shared.resolve("reference/modern_site.py").toString(),
          folder.toString(),
          "--nodes=" + nodes,
          "--jobs=" + 200 * nodes);
    }
    Study study = new Schedwright().newStudy(folder.resolve("jobs.sacct"));
    study.readSite(List.of(folder.resolve("slurm.conf"), folder.resolve("assoc.txt")));
    return study;
  }

  private static void part(Study study, String kind, String name, Map<String, String> settings) {
    study.addPart(new PartConfig(name, new PluginConfig(kind, settings)));
  }

  private void print(String what, double millis, int target) {
    Baseline.print(what, millis, unit, "ms", Integer.toString(target));
  }

  private void site() {
    Path site = shared.resolve("traces/site");
    Study real = new Schedwright().newStudy(site.resolve("jobs.sacct.gz"));
    real.readSite(Stream.of("slurm.conf", "assoc.txt", "qos.txt").map(site::resolve).toList());
    print("The shared site, slurm", time(real.addScenario("slurm"), 5), 20);
  }

  private void sites() throws IOException, InterruptedException {
    Study small = modern(100);
    print("100 nodes, easy", time(small.addScenario("easy"), 8), 5);
    print("100 nodes, slurm", time(small.addScenario("slurm"), 3), 30);
    Study large = modern(1000);
    print("1,000 nodes, easy", time(large.addScenario("easy"), 2), 50);
    print("1,000 nodes, slurm", time(large.addScenario("slurm"), 1), 150);
  }

  private void huge() throws IOException, InterruptedException {
    double large = time(modern(1000).addScenario("slurm"), 2);
    Baseline.print(
        "10,000 nodes against 1,000, slurm",
        time(modern(10_000).addScenario("slurm"), 1),
        large,
        "ms",
        "20");
  }

  private void closures() throws IOException, InterruptedException {
    Study plain = modern(100);
    Study closing = modern(100);
    part(closing, "maintenance", "stop", Map.of("from", "4 d", "length", "4 h"));
    part(
        closing,
        "reservation",
        "course",
        Map.of("from", "2 d", "length", "8 h", "count", "4", "for", "user1"));
    part(closing, "failures", "failures", Map.of("uptime", "100 d"));
    for (String policy : List.of("easy", "slurm")) {
      Baseline.print(
          "With closures, " + policy,
          time(closing.addScenario(policy), 4),
          time(plain.addScenario(policy), 4),
          "ms",
          "2");
    }
  }

  private void archive() {
    Study blue =
        new Schedwright()
            .newStudy(shared.resolve("traces/swf/" + SimulatorBenchmark.BLUE + ".swf.gz"));
    part(blue, "nodes", "all", Map.of("count", "144", "cores", "8"));
    print("SDSC-BLUE on nodes, easy", time(blue.addScenario("easy"), 4), 15);
    print("SDSC-BLUE on nodes, slurm", time(blue.addScenario("slurm"), 2), 100);
    Study ricc = new Schedwright().newStudy(shared.resolve("traces/swf/RICC-2010-2.swf.gz"));
    print("RICC, slurm", time(ricc.addScenario("slurm"), 1), 100);
    print("RICC, conservative", time(ricc.addScenario("conservative"), 1), 500);
  }

  private void growth() throws IOException {
    for (String policy : List.of("easy", "slurm")) {
      Baseline.print(
          "Ten times an array bound by memory, " + policy,
          time(array(40_000, 16_000, 0).addScenario(policy), 15),
          time(array(4000, 16_000, 0).addScenario(policy), 20),
          "ms",
          "15");
    }
    Baseline.print(
        "Ten times an array held by MaxJobs",
        time(array(500_000, 100, 50).addScenario("slurm"), 2),
        time(array(50_000, 100, 50).addScenario("slurm"), 5),
        "ms",
        "15");
    Baseline.print("Ten times a chain", time(chain(40_000), 15), time(chain(4000), 20), "ms", "15");
  }

  private Study array(int tasks, int memory, int maxJobs) throws IOException {
    Study study =
        new Schedwright()
            .newStudy(
                Files.writeString(
                    scratch.resolve("array.sacct"),
                    IntStream.range(0, tasks)
                        .mapToObj(
                            task ->
                                TASK.formatted(task, 10 + task * 7 % 40, task * 13 % 60, memory))
                        .collect(Collectors.joining("", HEADER, ""))));
    part(study, "nodes", "all", Map.of("count", "16", "cores", "64", "memory", "64000"));
    part(study, "user", "u", Map.of("account", "a", "maxJobs", Integer.toString(maxJobs)));
    return study;
  }

  private Scenario chain(int jobs) throws IOException {
    return new Schedwright()
        .newStudy(
            Files.writeString(
                scratch.resolve("chain.swf"),
                IntStream.rangeClosed(1, jobs)
                    .mapToObj(
                        job ->
                            job
                                + " 0 0 100 1 -1 -1 1 200 -1 1 1 1 -1 1 -1 "
                                + (job > 1 ? job - 1 : -1)
                                + " 0\n")
                    .collect(Collectors.joining("", "; MaxProcs: 8\n", ""))))
        .addScenario("round-robin")
        .addStep("workflow");
  }
}
