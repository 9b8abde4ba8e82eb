package org.schedwright.grid.internal.simulation;

import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;

/** The sites of a grid, and what holds across them. */
public record GridLayout(List<Member> sites, List<Load> loads, Optional<Data> data) {
  public static final int MAX_SITES = 10_000;

  /**
   * One site.
   *
   * @param steps its own policy, if it has one
   * @param bandwidth in bytes per millisecond
   * @param local the part of its jobs that come from its own users, and bypass the broker
   * @param swallows how soon after their start all jobs from the broker fail there; 0 if they do
   *     not
   */
  public record Member(
      String name,
      Machine machine,
      Optional<List<PluginConfig>> steps,
      double speed,
      double bandwidth,
      double local,
      long swallows,
      Set<String> datasets) {}

  /** How a background load varies. */
  public enum Pattern {
    CONSTANT,
    DAILY,
    RANDOM,
    TABLE
  }

  /**
   * Local work on one resource item.
   *
   * @param sites empty for all
   * @param level its mean part of the item
   * @param spread by how much of that the sites differ, at most
   * @param table the level from each time after the first submission
   * @param repeat the table's period, or 0
   * @param need the mean part of a job's run that depends on the item
   */
  public record Load(
      ResourceItem item,
      Set<String> sites,
      Pattern pattern,
      double level,
      double spread,
      NavigableMap<Long, Double> table,
      long repeat,
      double need) {}

  /**
   * Input data.
   *
   * @param column names each job's data set
   * @param replicas the copies of a set that no site lists
   */
  public record Data(Field column, double bytes, int replicas) {}

  /** The column that names the site at which each job ran by the log. */
  public static Optional<Field> siteColumn(JobTable jobs) {
    return Stream.of(JobFields.SITE, JobFields.CLUSTER, JobFields.PARTITION)
        .filter(jobs::has)
        .findFirst();
  }
}
