package org.schedwright.traces.slurm.internal;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.schedwright.traces.TableLayout;

/** The columns of sacct that are used. Its other outputs are read through the same names. */
enum SacctColumn {
  JOB_ID,
  JOB_ID_RAW,
  JOB_NAME,
  USER,
  UID,
  GROUP,
  ACCOUNT,
  PARTITION,
  QOS,
  CLUSTER,
  SUBMIT,
  ELIGIBLE,
  START,
  END,
  ELAPSED,
  ELAPSED_RAW,
  SUSPENDED,
  TIMELIMIT,
  TIMELIMIT_RAW,
  STATE,
  EXIT_CODE,
  N_NODES,
  ALLOC_NODES,
  REQ_NODES,
  ALLOC_CPUS,
  N_CPUS,
  REQ_CPUS,
  REQ_MEM,
  REQ_TRES,
  ALLOC_TRES,
  ALLOC_GRES,
  REQ_GRES,
  NODE_LIST,
  TOTAL_CPU,
  REASON,
  CONSTRAINTS,
  MAX_RSS,
  N_TASKS,
  TRES_USAGE_IN_TOT,
  TRES_USAGE_IN_AVE,
  CONSUMED_ENERGY_RAW,
  FLAGS,
  RESERVATION,
  LICENSES,
  SUBMIT_LINE;

  /** The columns in which users can put anything, the delimiter and line breaks included. */
  static final Set<String> FREE_TEXT =
      Set.of(
          "jobname",
          "constraints",
          "submitline",
          "workdir",
          "comment",
          "admincomment",
          "systemcomment",
          "extra",
          "container",
          "stdin",
          "stdout",
          "stderr",
          "wckey");

  /** The columns whose values are lists, with commas. */
  static final Pattern LISTS =
      Pattern.compile(".*(tres|gres).*|nodelist|partition|jobid|flags|licenses");

  private static final Pattern UNUSED =
      Pattern.compile(
          "(ave|max|min)(cpu|disk|pages|rss|vmsize).*|tresusage.*|reqcpufreq.*|consumedenergy.*|cputime(raw)?|(resv|planned)(cpu(raw)?)?|(user|system)cpu|reserv(ed|ation|ationid)|associd|blockid|dbindex|derivedexitcode|flags|gid|layout|mcslabel|ntasks|priority|qos(raw|req)|wckeyid|failednode|licenses|restarts|sluid|segmentsize|");
  private static final Map<String, SacctColumn> BY_KEY =
      Arrays.stream(values())
          .collect(Collectors.toMap(column -> TableLayout.key(column.name()), column -> column));

  static Optional<SacctColumn> of(String key) {
    return Optional.ofNullable(BY_KEY.get(key));
  }

  /** Whether sacct has a column of this name, as {@link TableLayout#key} gives it. */
  static boolean exists(String key) {
    return BY_KEY.containsKey(key) || FREE_TEXT.contains(key) || UNUSED.matcher(key).matches();
  }
}
