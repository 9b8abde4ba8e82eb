package org.schedwright.study.internal.platform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.PartKind;

/** The parts that the simulator itself knows. */
public enum StandardPart implements PartKind {
  NODES(
      "Node group",
      "Nodes that are all alike. With any, the machine is no longer one pool of cores.",
      List.of(
          PartSettings.NODES,
          PartSettings.CORES,
          PartSettings.MEMORY,
          PartSettings.GPUS,
          PartSettings.GPU_TYPE,
          PartSettings.FEATURES,
          PartSettings.SPEED,
          PartSettings.WHOLE,
          PartSettings.HOSTS,
          PartSettings.SHARDS)),
  PARTITION(
      "Partition",
      "Takes the jobs whose partition or queue has its name, within its limits.",
      List.of(
          PartSettings.GROUPS,
          PartSettings.MAX_TIME,
          PartSettings.MAX_CORES,
          PartSettings.MAX_NODES,
          PartSettings.PRIORITY,
          PartSettings.TIER,
          PartSettings.WHOLE,
          PartSettings.DEFAULT,
          PartSettings.VICTIMS,
          PartSettings.NOTICE,
          PartSettings.QOS,
          PartSettings.BILL_CORE,
          PartSettings.BILL_MEMORY,
          PartSettings.BILL_GPU,
          PartSettings.BILL_NODE,
          PartSettings.BILL_LARGEST,
          PartSettings.BILL_GPUS_BESIDES)),
  MAINTENANCE(
      "Maintenance",
      "An announced stop. No job starts whose time limit reaches into it.",
      List.of(
          PartSettings.FROM,
          PartSettings.LENGTH,
          PartSettings.GROUP,
          PartSettings.COUNT,
          PartSettings.ON_HOSTS,
          PartSettings.REPEAT)),
  RESERVATION(
      "Reservation",
      "Nodes that are kept for some users, booked in advance.",
      List.of(
          PartSettings.FROM,
          PartSettings.LENGTH,
          PartSettings.GROUP,
          PartSettings.COUNT,
          PartSettings.OPEN_TO,
          PartSettings.ON_HOSTS,
          PartSettings.REPEAT,
          PartSettings.NAMED,
          PartSettings.KEPT_CORES)),
  CAPACITY(
      "Capacity change",
      "Some of the machine is installed only from one time until another.",
      List.of(PartSettings.SINCE, PartSettings.UNTIL, PartSettings.GROUP, PartSettings.COUNT)),
  OUTAGE(
      "Outage",
      "Nodes go down without warning, and the scheduler does not know for how long.",
      List.of(
          PartSettings.FROM,
          PartSettings.UNTIL,
          PartSettings.GROUP,
          PartSettings.FIRST,
          PartSettings.COUNT,
          PartSettings.DRAINS)),
  FAILURES(
      "Random failures",
      "Nodes fail at random, and their jobs are requeued.",
      List.of(PartSettings.UPTIME, PartSettings.REPAIR, PartSettings.REQUEUES)),
  ACCOUNT(
      "Account",
      "A branch of the fair-share tree. Jobs with no account in the log go by their group.",
      List.of(PartSettings.PARENT, PartSettings.SHARES, PartSettings.SHARES_PARENT),
      PartSettings.caps(Cap.ofAccount())),
  USER(
      "User",
      "A user within an account. One who is not listed has one share.",
      List.of(
          PartSettings.PARENT,
          PartSettings.SHARES,
          PartSettings.USAGE,
          PartSettings.ONLY_IN,
          PartSettings.MAX_JOBS,
          PartSettings.SHARES_PARENT),
      PartSettings.caps(Cap.ofUser())),
  GRACE(
      "Grace time",
      "Lets jobs run a little past their time limits. The scheduler plans for that.",
      List.of(PartSettings.GRACE)),
  QOS(
      "QOS",
      "A quality of service, for the jobs that name it in the log.",
      List.of(
          PartSettings.PRIORITY,
          PartSettings.USAGE_FACTOR,
          PartSettings.PREEMPTS,
          PartSettings.VICTIMS,
          PartSettings.ANY_TIME,
          PartSettings.ANY_NODES,
          PartSettings.OVER_PARTITION,
          PartSettings.NOTICE),
      PartSettings.caps(Cap.ofQos())),
  CONFIGURATION(
      "Imported configuration",
      "What the batch system's files said, so that changes to them keep all else as it is.",
      List.of(PartSettings.CLUSTER, PartSettings.LINES));

  private final String label;
  private final String help;
  private final List<Setting<?>> settings = new ArrayList<>();

  @SafeVarargs
  StandardPart(String label, String help, List<? extends Setting<?>>... declared) {
    this.label = label;
    this.help = help;
    for (List<? extends Setting<?>> some : declared) {
      settings.addAll(some);
    }
  }

  /** The hardware and its calendar. */
  public static final class OfMachine extends PluginGroup {
    public OfMachine() {
      super(PartKind.class, 0);
    }

    @Override
    protected List<StandardPart> create() {
      return List.of(values()).subList(0, ACCOUNT.ordinal());
    }
  }

  /** Who may use it, and how much. */
  public static final class OfUsers extends PluginGroup {
    public OfUsers() {
      super(PartKind.class, 50);
    }

    @Override
    protected List<StandardPart> create() {
      return List.of(values()).subList(ACCOUNT.ordinal(), values().length);
    }
  }

  public static Optional<StandardPart> find(String id) {
    return Arrays.stream(values()).filter(kind -> kind.id().equals(id)).findFirst();
  }

  /**
   * Users and outages come by the thousand and repeat their names. The grace time has a path of its
   * own.
   */
  @Override
  public Paths paths() {
    return this == USER || this == OUTAGE || this == GRACE || this == CONFIGURATION
        ? Paths.NONE
        : Paths.BY_NAME;
  }

  /** An outage is named after its reason, which is an administrator's free text. */
  @Override
  public Naming naming() {
    return switch (this) {
      case NODES -> Naming.like(NodeGroup.NAME);
      case PARTITION -> Naming.like(JobFields.PARTITION);
      case RESERVATION, MAINTENANCE -> Naming.like(JobFields.RESERVATION);
      case ACCOUNT -> Naming.like(JobFields.ACCOUNT);
      case USER -> Naming.like(JobFields.USER);
      case QOS -> Naming.like(JobFields.QOS);
      case OUTAGE -> (reason, aliases) -> id();
      default -> Naming.ANY_WORD;
    };
  }

  /** They are the machine's own structure. */
  @Override
  public Machine install(PartConfig part, Machine machine, JobTable log) {
    return machine;
  }

  /** The first node group takes over the pool's cores. */
  @Override
  public List<PartConfig> create(String name, List<PartConfig> present, int cores) {
    PluginConfig config = PluginConfig.of(id());
    if (this == NODES && present.stream().noneMatch(part -> part.kind().equals(id()))) {
      int each =
          IntStream.of(8, 4, 2, 1).filter(size -> cores % size == 0).findFirst().orElseThrow();
      config =
          config
              .with("cores", Integer.toString(each))
              .with(
                  "count",
                  Integer.toString(Math.max(1, Math.min(PartSettings.MOST_NODES, cores / each))));
    } else if (this == OUTAGE) {
      config = config.with("until", "8 d");
    }
    return List.of(new PartConfig(name, config));
  }

  @Override
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public String help() {
    return help;
  }

  @Override
  public List<Setting<?>> settings() {
    return Collections.unmodifiableList(settings);
  }
}
