package org.schedwright.study.internal.platform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;

/** What a platform can have. Each declares its settings as a plug-in does. */
public enum PartKind implements Plugin {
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
          PartSettings.HOSTS)),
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
          PartSettings.VICTIMS)),
  MAINTENANCE(
      "Maintenance",
      "An announced stop. No job starts whose time limit reaches into it.",
      List.of(PartSettings.FROM, PartSettings.LENGTH, PartSettings.GROUP, PartSettings.COUNT)),
  RESERVATION(
      "Reservation",
      "Nodes that are kept for some users, booked in advance.",
      List.of(
          PartSettings.FROM,
          PartSettings.LENGTH,
          PartSettings.GROUP,
          PartSettings.COUNT,
          PartSettings.OPEN_TO)),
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
  SITES(
      "Sites from the log",
      "A grid with a site for each that the log names. Their sizes are a guess, in proportion to their work.",
      List.of(
          GridSettings.UTILISATION,
          GridSettings.LOCAL,
          GridSettings.BANDWIDTH,
          GridSettings.POLICY)),
  SITE(
      "Site",
      "A site of a grid, with its own queue. It replaces one of the same name from the log.",
      List.of(
          GridSettings.CORES,
          GridSettings.SPEED,
          GridSettings.LOCAL,
          GridSettings.BANDWIDTH,
          GridSettings.SWALLOWS,
          GridSettings.DATASETS,
          GridSettings.PLATFORM,
          GridSettings.POLICY)),
  BACKGROUND(
      "Background load",
      "Local work on one resource item of the nodes, which stretches each job by how much it needs that item.",
      List.of(
          GridSettings.ITEM,
          GridSettings.PATTERN,
          GridSettings.LEVEL,
          GridSettings.NEED,
          GridSettings.SPREAD,
          GridSettings.SITES,
          GridSettings.TABLE,
          GridSettings.REPEAT)),
  DATA(
      "Input data",
      "Each job reads a data set that only some sites hold.",
      List.of(GridSettings.COLUMN, GridSettings.SIZE, GridSettings.REPLICAS)),
  ACCOUNT(
      "Account",
      "A branch of the fair-share tree. Jobs with no account in the log go by their group.",
      List.of(PartSettings.PARENT, PartSettings.SHARES),
      PartSettings.LIMITS),
  USER(
      "User",
      "A user within an account. One who is not listed has one share.",
      List.of(
          PartSettings.PARENT,
          PartSettings.SHARES,
          PartSettings.USAGE,
          PartSettings.ONLY_IN,
          PartSettings.MAX_JOBS),
      PartSettings.LIMITS),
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
          PartSettings.ANY_NODES),
      PartSettings.LIMITS,
      PartSettings.USER_LIMITS);

  private final String label;
  private final String help;
  private final List<Setting<?>> settings = new ArrayList<>();

  @SafeVarargs
  PartKind(String label, String help, List<? extends Setting<?>>... declared) {
    this.label = label;
    this.help = help;
    for (List<? extends Setting<?>> some : declared) {
      settings.addAll(some);
    }
  }

  public static Optional<PartKind> find(String id) {
    return Arrays.stream(values()).filter(kind -> kind.id().equals(id)).findFirst();
  }

  /**
   * False for the kinds that come by the thousand and repeat their names, and for the grace time,
   * whose path has no name.
   */
  public boolean hasPaths() {
    return this != USER && this != OUTAGE && this != GRACE;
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
