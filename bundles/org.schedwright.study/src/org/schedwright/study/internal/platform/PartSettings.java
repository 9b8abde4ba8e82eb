package org.schedwright.study.internal.platform;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.platform.NodeFailures;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Victims;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;

/** The settings of a platform's parts. */
final class PartSettings {
  static final int MOST_NODES = 100_000;
  private static final int BILLION = 1_000_000_000;
  private static final String TIME =
      " A date such as 2024-03-31 08:00, or a time after the first submission such as 30 d.";

  static final Setting<Integer> NODES =
      Setting.integer("count", "Nodes", 16, 1, MOST_NODES)
          .usually(1, 512)
          .help("How many nodes the group has.");
  static final Setting<Integer> CORES =
      Setting.integer("cores", "Cores per node", 8, 1, 10_000)
          .usually(1, 256)
          .help("What the log counts as cores, so threads if it counts those.");
  static final Setting<Integer> MEMORY =
      Setting.integer("memory", "Memory per node", 0, 0, BILLION)
          .usually(0, 1 << 20)
          .unit("MiB")
          .help("0 if memory is not counted.");
  static final Setting<Integer> GPUS =
      Setting.integer("gpus", "GPUs per node", 0, 0, 1000)
          .usually(0, 8)
          .help("If no group has any, GPUs are not counted.");
  static final Setting<String> GPU_TYPE =
      Setting.text("gpuType", "GPU type", "")
          .naming(Naming.like(JobFields.GPU_TYPE))
          .help("A job that names another type cannot use them. Empty suits any job.");
  static final Setting<String> FEATURES =
      Setting.text("features", "Features", "")
          .naming(Naming.listOf(JobFields.FEATURES))
          .help("With commas between them. If no group has any, what jobs ask for is passed over.");
  static final Setting<Double> SPEED =
      Setting.number("speed", "Speed", 1, 0.01, 100)
          .usually(0.5, 2)
          .unit("×")
          .help("At 2, a job needs half its recorded run time. Its slowest node sets its pace.");
  static final Setting<Boolean> WHOLE =
      Setting.flag("whole", "Whole nodes", false)
          .help("A job gets its nodes to itself, however few cores it needs.");
  static final Setting<String> HOSTS =
      Setting.text("hosts", "Host names", "")
          .naming(Naming.like(JobFields.HOSTS))
          .help(
              "Such as n[001-064]. They place the record's jobs, and imported outages and reservations.");

  static final Setting<String> GROUPS =
      Setting.text("groups", "Node groups", "")
          .naming(Naming.listOf(NodeGroup.NAME))
          .help("Their names, with commas between them. Empty is the whole machine.");
  static final Setting<Long> MAX_TIME =
      Setting.duration("maxTime", "Longest time limit", 0, 0, Durations.MAX)
          .usually(0, Durations.WEEK)
          .help("Jobs that ask for more are rejected; 0 for no limit.");
  static final Setting<Integer> MAX_CORES =
      most("maxCores", "Most cores per job", "Wider jobs are rejected");
  static final Setting<Integer> MAX_NODES =
      most("maxNodes", "Most nodes per job", "Jobs that spanned more by the log are rejected");
  static final Setting<Long> PRIORITY =
      Setting.large("priority", "Priority", 0, 0, 0xFFFF_FFFFL)
          .usually(0, 1000)
          .help("Multifactor priority weighs this over the highest.");
  static final Setting<Integer> TIER =
      Setting.integer("tier", "Tier", 1, 0, 65_535)
          .usually(0, 10)
          .help(
              "Under multifactor priority, a higher tier always comes first. It can also decide"
                  + " preemption.");
  static final Setting<Boolean> DEFAULT =
      Setting.flag("default", "Default", false)
          .help(
              "Takes the jobs whose partition or queue has no partition of its name. Without one,"
                  + " they may run anywhere.");

  static final Setting<String> FROM =
      Setting.text("from", "From", "7 d").naming(Naming.NONE).help("When it begins." + TIME);
  static final Setting<Long> LENGTH =
      Setting.duration("length", "Length", Durations.DAY, Durations.SECOND, Durations.MAX)
          .usually(Durations.HOUR, Durations.WEEK)
          .help("How long it lasts.");
  static final Setting<String> SINCE =
      Setting.text("from", "From", "").naming(Naming.NONE).help("Empty is from the start." + TIME);
  static final Setting<String> UNTIL =
      Setting.text("until", "Until", "").naming(Naming.NONE).help("Empty is for good." + TIME);
  static final Setting<String> GROUP =
      Setting.text("group", "Node group", "")
          .naming(Naming.like(NodeGroup.NAME))
          .help("Its name. Empty is the whole machine.");
  static final Setting<Integer> COUNT =
      Setting.integer("count", "Nodes or cores", 0, 0, BILLION)
          .usually(0, 512)
          .help("How many nodes, or cores of a machine without node groups; 0 for all.");
  static final Setting<Integer> FIRST =
      Setting.integer("first", "First node", 0, 0, BILLION)
          .usually(0, 512)
          .help("Its place in the group, from 1. With 0, the last nodes are taken.");
  static final Setting<String> OPEN_TO =
      Setting.text("for", "Reserved for", "")
          .naming(Naming.listOf(JobFields.USER, JobFields.ACCOUNT))
          .help("Users, accounts or groups, with commas between them. Empty keeps everyone out.");
  static final Setting<Boolean> DRAINS =
      Setting.flag("drains", "Jobs may finish", false)
          .help("The nodes are drained. Otherwise their jobs are requeued.");

  static final Setting<Long> UPTIME =
      Setting.duration(
              "uptime", "Mean time to failure", 365 * Durations.DAY, Durations.HOUR, Durations.MAX)
          .usually(Durations.WEEK, 1000 * Durations.DAY)
          .help("Of one node. The times are exponential, and drawn from the scenario's seed.");
  static final Setting<Long> REPAIR =
      Setting.duration(
              "repair",
              "Mean time to repair",
              4 * Durations.HOUR,
              Durations.SECOND,
              30 * Durations.DAY)
          .usually(Durations.MINUTE, Durations.WEEK)
          .help("The scheduler does not know when a node will be back.");
  static final Setting<Integer> REQUEUES =
      Setting.integer("requeues", "Requeues", NodeFailures.NONE.requeues(), 0, 100)
          .usually(0, 10)
          .help("How often a job that loses a node starts afresh before it fails.");

  static final Setting<String> PARENT =
      Setting.text("account", "Within account", "")
          .naming(Naming.like(JobFields.ACCOUNT))
          .help("Empty is the top of the tree.");
  static final Setting<Double> SHARES =
      Setting.number("shares", "Shares", 1, 0, 1e10)
          .usually(0, 100)
          .help("Against the others within the same account.");
  static final Setting<Double> USAGE =
      Setting.number("usage", "Initial usage", 0, 0, 1e18)
          .usually(0, 1e9)
          .unit("core-seconds")
          .help("What fair share holds against the user when the replay begins.");
  static final Setting<Double> USAGE_FACTOR =
      Setting.number("usageFactor", "Usage factor", 1, 0, 1e6)
          .usually(0, 4)
          .unit("×")
          .help("Multiplies what fair share charges for its jobs.");
  static final Setting<String> PREEMPTS =
      Setting.text("preempts", "May preempt", "")
          .naming(Naming.listOf(JobFields.QOS))
          .help("Other QOS, with commas between them.");

  static final Setting<String> VICTIMS =
      Setting.choice(
              "victims",
              "Preempted jobs are",
              Stream.of(Victims.values())
                  .map(mode -> mode.name().toLowerCase(Locale.ROOT))
                  .toList())
          .help(
              "Where the policy preempts by it. Usual is as the policy says, and safe jobs are never preempted.");
  static final Setting<Boolean> ANY_TIME =
      Setting.flag("anyTime", "Lifts the partition's time", false)
          .help("Its jobs may ask for longer than their partition allows.");
  static final Setting<Boolean> ANY_NODES =
      Setting.flag("anyNodes", "Lifts the partition's nodes", false)
          .help("Its jobs may span more nodes than their partition allows.");
  static final Setting<String> ONLY_IN =
      Setting.text("partition", "Only in partition", "")
          .naming(Naming.like(JobFields.PARTITION))
          .help("Empty is every partition for which the user has no other entry.");
  static final Setting<Integer> MAX_JOBS =
      limit(
          "maxJobs",
          "Most jobs, but for a QOS",
          "As Slurm's MaxJobs, which gives way to a QOS's limit per user");
  static final Setting<Long> GRACE =
      Setting.duration("grace", "Grace time", 0, 0, Durations.MAX)
          .usually(0, 30 * Durations.MINUTE)
          .help("A job may run this long past its time limit before it is killed.");
  static final Setting<Integer> SHARDS =
      Setting.integer("shards", "Shards per GPU", 0, 0, 1000)
          .usually(0, 16)
          .help("For jobs that share GPUs; 0 for none.");
  static final Setting<String> QOS =
      Setting.text("qos", "Partition QOS", "")
          .naming(Naming.like(JobFields.QOS))
          .help("Its limits hold for all jobs here, and come before those of their own QOS.");
  static final Setting<Boolean> OVER_PARTITION =
      Setting.flag("overPartition", "Comes before the partition's", false)
          .help("Its limits replace those of the partition's QOS.");
  static final Setting<Long> NOTICE =
      Setting.duration("notice", "Grace when preempted", 0, 0, Durations.MAX)
          .usually(0, Durations.HOUR)
          .help("Its jobs run on for this long before they are cancelled or requeued.");
  static final Setting<Boolean> SHARES_PARENT =
      Setting.flag("sharesParent", "Shares its parent's place", false)
          .help("As Slurm's Fairshare=parent.");
  static final Setting<String> ON_HOSTS =
      Setting.text("hosts", "Host names", "")
          .naming(Naming.like(JobFields.HOSTS))
          .help("Such as n[1-4], in place of a group and a count.");
  static final Setting<String> NAMED =
      Setting.text("named", "Name in the log", "")
          .naming(Naming.like(JobFields.RESERVATION))
          .help(
              "Where the log says which reservation each job ran in, only those that name this one run here, and nowhere else.");
  static final Setting<String> REPEAT =
      Setting.choice(
              "repeat",
              "Repeats",
              List.of("never", "hourly", "daily", "weekday", "weekend", "weekly"))
          .help("At the same local time, until the log ends.");
  static final Setting<Double> BILL_CORE = weight("billCore", "a core", 1);
  static final Setting<Double> BILL_MEMORY = weight("billMemory", "a GiB", 0);
  static final Setting<Double> BILL_GPU = weight("billGpu", "a GPU", 0);
  static final Setting<Double> BILL_NODE = weight("billNode", "a node", 0);
  static final Setting<Boolean> BILL_LARGEST =
      Setting.flag("billLargest", "Bills only the dearest", false)
          .help("As Slurm's MAX_TRES. Otherwise a job's resources are added up.");

  static final Setting<Boolean> BILL_GPUS_BESIDES =
      Setting.flag("billGpusBesides", "Bills GPUs on top", false)
          .help(
              "As Slurm's MAX_TRES_GRES: where only the dearest is billed, GPUs are added to the dearest of the others.");

  static final Setting<Integer> KEPT_CORES =
      Setting.integer("cores", "Cores on each node", 0, 0, 10_000)
          .usually(0, 64)
          .help("Other jobs may use the rest of each node; 0 keeps the nodes whole.");

  static final Setting<String> CLUSTER =
      Setting.text("cluster", "Cluster", "")
          .naming(Naming.REMARK)
          .help("Its name in the accounting database, to which commands are confined.");

  static final Setting<String> LINES =
      Setting.text("lines", "Lines", "")
          .naming(Naming.REMARK)
          .help("The lines that changes are written against. Editing them changes no replay.");

  static final Map<Cap, Setting<? extends Number>> CAPS =
      Cap.ofQos().stream().collect(Collectors.toMap(cap -> cap, PartSettings::cap));

  private PartSettings() {}

  private static Setting<Integer> most(String key, String label, String help) {
    return Setting.integer(key, label, 0, 0, BILLION)
        .usually(0, 1024)
        .help(help + "; 0 for no limit.");
  }

  private static Setting<Double> weight(String key, String what, double byDefault) {
    return Setting.number(key, "Billed for " + what, byDefault, 0, 1e12)
        .usually(0, 64)
        .help("What fair share charges for it.");
  }

  static List<Setting<?>> caps(List<Cap> caps) {
    return caps.stream().<Setting<?>>map(cap -> Objects.requireNonNull(CAPS.get(cap))).toList();
  }

  private static Setting<? extends Number> cap(Cap cap) {
    String per =
        cap.per() == Cap.Per.ALL ? "" : " per " + cap.per().name().toLowerCase(Locale.ROOT);
    String where = ", where the policy has the step “The platform's limits”";
    String label =
        "Most "
            + cap.measure().name().toLowerCase(Locale.ROOT).replace('_', '-').replace("gpu", "GPU");
    return switch (cap.measure()) {
      case TIME ->
          Setting.duration(cap.key(), "Longest time limit", 0, 0, Durations.MAX)
              .usually(0, Durations.WEEK)
              .help("Jobs that ask for more are rejected" + where + "; 0 for no limit.");
      case SUBMITTED ->
          limit(
              cap.key(),
              "Most jobs submitted" + per,
              "Waiting or running. Further ones are rejected" + where);
      case CORE_MINUTES, GPU_MINUTES ->
          limit(
                  cap.key(),
                  label,
                  "What the running jobs have yet to use by their time limits" + where)
              .usually(0, 1e7);
      case MEMORY ->
          limit(cap.key(), label + per, "Held at once" + where).unit("MiB").usually(0, 1 << 24);
      default ->
          limit(cap.key(), label + per, "Running at once" + where)
              .usually(0, cap.measure() == Cap.Measure.GPUS ? 64 : 1024);
    };
  }

  private static Setting<Integer> limit(String key, String label, String help) {
    return Setting.integer(key, label, 0, Limits.NOTHING, BILLION)
        .usually(0, 1024)
        .help(help + "; 0 for no limit, and −1 to allow nothing.");
  }
}
