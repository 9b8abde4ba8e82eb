package org.schedwright.traces.batch.internal;

import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.Durations;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.JobRecord;
import org.schedwright.traces.Values;

/**
 * A job's ClassAd. Names have no letter case, and an expression that was not evaluated has no
 * value.
 */
record ClassAd(Map<String, String> attributes) {
  private static final Set<Long> OFF_THE_POOL = Set.of(7L, 12L);
  private static final Map<String, String> STATES =
      Map.of(
          "1",
          JobFields.PENDING,
          "2",
          JobFields.RUNNING,
          "3",
          JobFields.CANCELLED,
          "5",
          JobFields.PENDING,
          "6",
          JobFields.RUNNING,
          "7",
          JobFields.RUNNING);

  static ClassAd of(Map<String, String> values) {
    Map<String, String> attributes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    attributes.putAll(values);
    return new ClassAd(attributes);
  }

  String text(String name) {
    return attributes.getOrDefault(name, "");
  }

  /** The first of the attributes that holds a number. */
  long number(long unit, String... names) {
    return Arrays.stream(names)
        .mapToLong(name -> Values.number(text(name), unit))
        .filter(Values::isKnown)
        .findFirst()
        .orElse(Values.MISSING);
  }

  private long instant(String name) {
    return Values.epoch(text(name));
  }

  /** The scheduler and local universes run on the submit machine. */
  boolean usesThePool() {
    return !OFF_THE_POOL.contains(number(1, "JobUniverse"));
  }

  boolean ranBefore() {
    return number(1, "NumJobStarts") > 1;
  }

  JobRecord job(String[] limitNames) {
    var job = new JobRecord();
    String[] global = (text("GlobalJobId") + "##").split("#", -1);
    job.id =
        global[1].isEmpty()
            ? StringUtils.stripEnd(text("ClusterId") + "." + text("ProcId"), ".")
            : global[1];
    job.submit = instant("QDate");
    job.eligible = ranBefore() ? instant("LastVacateTime") : Values.MISSING;
    job.start = Values.first(instant("JobCurrentStartDate"), instant("JobStartDate"));
    job.state = state();
    boolean ended = !job.state.equals(JobFields.PENDING) && !job.state.equals(JobFields.RUNNING);
    job.end =
        ended
            ? Values.first(instant("CompletionDate"), instant("EnteredCurrentStatus"))
            : Values.MISSING;
    job.run = ended ? lastRun(job) : Values.MISSING;
    job.limit =
        Values.first(
            number(Durations.SECOND, limitNames), number(Durations.MINUTE, "MaxWallTimeMins"));
    job.cores = Values.first(number(1, "CpusProvisioned", "RequestCpus"), 1);
    job.memory = number(Values.MIB, "RequestMemory", "MemoryProvisioned");
    job.usedMemory =
        Values.first(number(Values.MIB, "MemoryUsage"), number(Values.KIB, "ResidentSetSize"));
    job.cpuTime =
        Values.plus(
            number(Durations.SECOND, "RemoteUserCpu"),
            Values.first(number(Durations.SECOND, "RemoteSysCpu"), 0));
    job.put(JobFields.NAME, text("JobBatchName"));
    job.put(JobFields.USER, text("Owner"));
    job.put(
        JobFields.ACCOUNT,
        StringUtils.firstNonEmpty(
                text("AcctGroup"), text("AccountingGroup"), text("x509UserProxyVOName"), " ")
            .strip());
    job.put(JobFields.EXECUTABLE, text("Cmd"));
    job.put(JobFields.CLUSTER, global[0]);
    job.put(JobFields.SITE, text("MATCH_EXP_JOB_GLIDEIN_Site"));
    job.put(JobFields.GPUS, Values.unlessZero(number(1, "GPUsProvisioned", "RequestGpus")));
    job.put(JobFields.EXIT_CODE, number(1, "ExitCode"));
    return job;
  }

  /** RemoteWallClockTime sums all starts, so it serves only for a job that had one. */
  private long lastRun(JobRecord job) {
    long wall =
        Values.first(
            Values.unlessZero(number(Durations.SECOND, "LastRemoteWallClockTime")),
            ranBefore()
                ? Values.MISSING
                : Values.unlessZero(number(Durations.SECOND, "RemoteWallClockTime")));
    long suspended =
        ranBefore()
            ? number(Durations.SECOND, "CommittedSuspensionTime")
            : number(Durations.SECOND, "CumulativeSuspensionTime");
    return Values.first(
        Values.minus(wall, Values.first(suspended, 0)),
        job.end >= job.start ? Values.minus(job.end, job.start) : Values.MISSING,
        Values.unlessZero(number(Durations.SECOND, "CommittedTime")));
  }

  /** Status 4 says that the job ended, not that it succeeded. */
  private String state() {
    if (STATES.containsKey(text("JobStatus"))) {
      return STATES.getOrDefault(text("JobStatus"), "");
    }
    if (text("ExitBySignal").equalsIgnoreCase("true") || number(1, "ExitCode", "ExitStatus") > 0) {
      return JobFields.FAILED;
    }
    return text("JobStatus").equals("4") || Values.isKnown(instant("CompletionDate"))
        ? JobFields.COMPLETED
        : "";
  }
}
