package org.schedwright.findings;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.result.Attempts;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.SiteLogs;

/** A made-up Slurm site of 16 nodes and eight weeks, with a fault that we know. */
record PlantedSite(Path folder, Fault fault, int seed) {
  static final int DAYS = 56;
  static final int MIDDLE = DAYS / 2;
  private static final int USERS = 12;

  /** Each has the kind of the finding that should name it. */
  enum Fault {
    NONE(""),
    CORES_PER_USER("limit"),
    JOBS_PER_USER("limit"),
    IDLE_PARTITION("partition"),
    MEMORY("memory"),
    WHOLE_NODES("stranded"),
    NO_BACKFILL("backfill"),
    SHALLOW_BACKFILL("backfill");

    final String kind;

    Fault(String kind) {
      this.kind = kind;
    }
  }

  /** Times are seconds, and memory is MiB for each core. */
  record Job(long submit, long run, long limit, int cores, int user, int memory) {}

  /** The load of the later half is the earlier one's times the growth. */
  List<Job> jobs(double load, double growth) {
    var random = new Random(seed);
    List<Job> jobs = new ArrayList<>();
    for (int half = 0; half < 2; half++) {
      for (double work = 0; work < load * (half == 0 ? 1 : growth) * 512 * MIDDLE * 86_400; ) {
        int user = (int) (USERS * Math.pow(random.nextDouble(), 1.8));
        int cores = new int[] {2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 128}[random.nextInt(11)];
        long submit =
            (long)
                ((half * MIDDLE + random.nextInt(MIDDLE) + 0.25 + 0.6 * random.nextDouble())
                    * 86_400);
        double usual = Math.min(60_000, Math.exp(8.8 + 1.1 * random.nextGaussian()));
        long limit = 3600 * (1 + (long) (usual * (1.3 + 1.5 * random.nextDouble()) / 3600));
        for (int task = cores > 32 ? 0 : random.nextInt(8); task >= 0; task--) {
          long run = 10 + (long) (usual * (0.7 + 0.5 * random.nextDouble()));
          jobs.add(
              new Job(submit + 20L * task, run, limit, cores, user, 1000 + random.nextInt(1500)));
          work += (double) run * cores;
        }
      }
    }
    jobs.sort(Comparator.comparingLong(Job::submit));
    return jobs;
  }

  private String when(Fault planted, String faulty, String sound) {
    return fault == planted ? faulty : sound;
  }

  private void writeConfiguration() {
    Fixtures.write(
        folder.resolve("slurm.conf"),
        """
        ClusterName=c
        SelectType=select/cons_tres
        SelectTypeParameters=CR_Core_Memory
        SchedulerType=sched/%s
        SchedulerParameters=bf_window=4320,bf_resolution=300,bf_max_job_test=%s
        PriorityType=priority/multifactor
        PriorityWeightAge=1000
        PriorityWeightFairshare=1000
        AccountingStorageEnforce=associations,limits,qos
        NodeName=n[1-16] CPUs=32 RealMemory=128000
        PartitionName=main Nodes=n[1-%s] Default=YES MaxTime=3-0 %s
        PartitionName=extra Nodes=n[13-16] MaxTime=3-0
        """
            .formatted(
                when(Fault.NO_BACKFILL, "builtin", "backfill"),
                when(Fault.SHALLOW_BACKFILL, "2", "500"),
                when(Fault.IDLE_PARTITION, "12", "16"),
                when(Fault.WHOLE_NODES, "OverSubscribe=EXCLUSIVE", "")));
    Fixtures.write(
        folder.resolve("qos.txt"),
        "Name|Priority|MaxTRESPU\nnormal|0|cpu=" + when(Fault.CORES_PER_USER, "128", "480") + "\n");
    Fixtures.write(
        folder.resolve("assoc.txt"),
        IntStream.range(0, USERS)
            .mapToObj(
                user ->
                    "c|a"
                        + user % 3
                        + "||u"
                        + user
                        + "|1|"
                        + when(Fault.JOBS_PER_USER, "6", "100")
                        + "\n")
            .collect(
                Collectors.joining(
                    "",
                    "Cluster|Account|ParentName|User|Share|MaxJobs\nc|root|||1|\nc|a0|root||1|\nc|a1|root||1|\nc|a2|root||1|\n",
                    "")));
  }

  private static String clock(long seconds) {
    return "%d-%02d:%02d:%02d"
        .formatted(seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
  }

  void writeLog(List<Job> jobs, long[] waits) {
    var text =
        new StringBuilder(
            "JobID|User|Account|Partition|QOS|Submit|Start|End|Timelimit|State|NNodes|AllocCPUS|AllocTRES|MaxRSS\n");
    for (int i = 0; i < jobs.size(); i++) {
      Job job = jobs.get(i);
      int nodes = (job.cores + 31) / 32;
      int asked =
          fault == Fault.MEMORY && job.cores <= 16
              ? 128_000 / Math.max(8, job.cores) / 2 * (job.cores == 16 ? 2 : 1)
              : job.memory * (fault == Fault.MEMORY ? 0 : 3) / 2
                  + (fault == Fault.MEMORY ? 4000 : 0);
      long used = (long) job.memory * job.cores / nodes * (fault == Fault.MEMORY ? 2 : 3) / 3;
      text.append(
              String.join(
                  "|",
                  "" + (i + 1),
                  "u" + job.user,
                  "a" + job.user % 3,
                  "main",
                  "normal",
                  SiteLogs.iso(job.submit),
                  SiteLogs.iso(job.submit + waits[i]),
                  SiteLogs.iso(job.submit + waits[i] + job.run),
                  clock(job.limit),
                  "COMPLETED",
                  "" + nodes,
                  "" + job.cores,
                  "cpu=" + job.cores + ",mem=" + (long) asked * job.cores + "M,node=" + nodes,
                  used + "M"))
          .append('\n');
    }
    Fixtures.write(folder.resolve("jobs.sacct"), text.toString());
  }

  /**
   * Writes the site, and gives each job's wait there in seconds. Jobs reach the queue a little
   * late, so no replay is exact.
   */
  long[] waits(List<Job> jobs) {
    writeConfiguration();
    writeLog(jobs, new long[jobs.size()]);
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(folder.resolve("jobs.sacct"));
    study.readSite(Stream.of("slurm.conf", "qos.txt", "assoc.txt").map(folder::resolve).toList());
    Attempts attempts =
        study
            .addScenario("slurm")
            .set("workload.shake.by", "20 s")
            .set("workload.shake.draw", "99")
            .run()
            .attempts();
    return IntStream.range(0, jobs.size()).mapToLong(job -> attempts.waited(job) / 1000).toArray();
  }
}
