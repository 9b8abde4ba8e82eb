package org.schedwright.traces.batch.internal;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.schedwright.model.plugin.Setting;
import org.schedwright.traces.ProblemKind;
import org.schedwright.traces.Values;

/** What an LSF job asked for in its rusage, which each site may count in its own way. */
record LsfRequest(String unit, String per) {
  static final Setting<String> UNIT =
      Setting.choice("memoryUnit", "Unit of memory", List.of("MB", "KB", "GB", "TB"))
          .help("Of a plain number in a request: the site's LSF_UNIT_FOR_LIMITS.");

  static final Setting<String> PER =
      Setting.choice("memoryPer", "Memory is asked for each", List.of("host", "task", "job"))
          .help(
              "Where a request does not say. LSF's default is each host, and RESOURCE_RESERVE_PER_TASK changes that.");

  private static final Pattern MEMORY =
      Pattern.compile("rusage\\[[^\\]]*?(?<![\\w])mem=([\\d.]+\\w{0,2})(?:/(host|task|job))?");
  private static final Pattern GPUS =
      Pattern.compile("rusage\\[[^\\]]*?(?<![\\w])ngpus\\w*=([\\d.]+)(?:/(host|task|job))?");

  /** The remark for the report, since the log does not say what the site has set. */
  ProblemKind assumption() {
    return new ProblemKind(
        "assumed-memory",
        "Requests for memory were read in "
            + unit
            + " and for each "
            + per
            + ", unless they say otherwise. If the site counts otherwise, add for example --set workload.source.memoryUnit="
            + (unit.equals("GB") ? "MB" : "GB")
            + " or --set workload.source.memoryPer="
            + (per.equals("task") ? "host" : "task")
            + ".");
  }

  /** In bytes, for the whole job. */
  long memory(String request, long hosts, long slots) {
    Matcher asked = MEMORY.matcher(request);
    return asked.find()
        ? total(
            Values.size(asked.group(1), Values.size("1" + unit, 1)),
            Objects.toString(asked.group(2), per),
            hosts,
            slots)
        : Values.MISSING;
  }

  static long gpus(String request, long hosts, long slots) {
    Matcher asked = GPUS.matcher(request);
    return asked.find()
        ? total(
            Values.whole(asked.group(1)), Objects.toString(asked.group(2), "host"), hosts, slots)
        : Values.MISSING;
  }

  /** A job that never ran has no hosts, and is taken to need one. */
  private static long total(long each, String per, long hosts, long slots) {
    return Values.times(
        each, per.equals("job") ? 1 : Math.max(1, per.equals("task") ? slots : hosts));
  }
}
