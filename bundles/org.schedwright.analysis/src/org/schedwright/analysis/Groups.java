package org.schedwright.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/** Every metric for each account, user, partition, QOS or GPU type. */
public final class Groups {
  public static final List<Field> KINDS =
      List.of(
          JobFields.ACCOUNT,
          JobFields.USER,
          JobFields.PARTITION,
          JobFields.QOS,
          JobFields.GPU_TYPE,
          JobFields.GROUP,
          JobFields.QUEUE);

  /** Smaller groups are left out. */
  public static final int MOST = 200;

  /** Joins a metric's id to a group, as in "meanWait@account:ml". */
  public static final String OF = "@";

  private final FilteredResults results;
  private final Grouping grouping;
  private final List<FilteredResults> parts;

  private Groups(FilteredResults results, Field kind) {
    this.results = results;
    grouping =
        kind.equals(JobFields.GPU_TYPE)
            ? byGpuType(results)
            : Grouping.byTopNames(results.ledBy(results.baseline()), kind, MOST, false);
    parts = results.split(grouping);
  }

  /** By falling core time. Fails if the log does not record that kind. */
  public static Groups of(FilteredResults results, Field kind) {
    return results.cached(Groups.class, kind, () -> new Groups(results, kind));
  }

  /**
   * Those that tell the log's jobs apart. Groups and queues only stand in for accounts and
   * partitions.
   */
  public static List<Field> kinds(FilteredResults results) {
    JobTable jobs = results.get(results.baseline()).jobs();
    Map<Field, Field> better =
        Map.of(JobFields.GROUP, JobFields.ACCOUNT, JobFields.QUEUE, JobFields.PARTITION);
    Predicate<Field> tells =
        kind ->
            kind.equals(JobFields.GPU_TYPE)
                ? Holdings.hasGpus(jobs)
                : jobs.texts(kind).names().size() > 1;
    return KINDS.stream()
        .filter(tells)
        .filter(kind -> !better.containsKey(kind) || !tells.test(better.getOrDefault(kind, kind)))
        .toList();
  }

  /** By the type that each job asked for. */
  private static Grouping byGpuType(FilteredResults results) {
    ScenarioResult base = results.get(results.baseline());
    List<String> installed =
        base.schedule().use().machine().groups().stream()
            .filter(group -> group.gpus() > 0)
            .map(NodeGroup::gpuType)
            .distinct()
            .toList();
    String any =
        installed.size() == 1 && !installed.get(0).isEmpty() ? installed.get(0) : "any GPU";
    List<String> labels =
        Stream.concat(
                base.jobs().texts(JobFields.GPU_TYPE).names().stream(), Stream.of(any, "no GPU"))
            .distinct()
            .toList();
    return new Grouping(
        JobFields.GPU_TYPE.label(),
        labels,
        (shown, scenario) -> {
          var holdings = new Holdings(shown.get(scenario).schedule());
          TextColumn types = shown.get(scenario).jobs().texts(JobFields.GPU_TYPE);
          Attempts attempts = shown.get(scenario).attempts();
          return row ->
              holdings.gpus(row) == 0
                  ? labels.size() - 1
                  : labels.indexOf(
                      types.isMissing(attempts.job(row)) ? any : types.get(attempts.job(row)));
        });
  }

  public Grouping grouping() {
    return grouping;
  }

  public Comparison comparison(int group) {
    return Comparison.of(parts.get(group));
  }

  /** A row for each group, and a column for each scenario. */
  public DataTable table(Metric metric) {
    TableOf<Integer> table =
        TableOf.range(parts.size()).text(grouping.field(), grouping.labels()::get);
    IntStream.range(0, results.size())
        .forEach(
            scenario ->
                table.number(
                    results
                        .get(scenario)
                        .field(
                            metric.field().label().toLowerCase(Locale.ROOT), metric.field().unit()),
                    group -> comparison(group).value(scenario, metric)));
    return table.build(Metrics.longLabel(metric) + " by " + noun(), results.clock());
  }

  /** A row for each group and scenario, and a column for each metric. */
  public DataTable all() {
    TableOf<Integer> table =
        TableOf.range(parts.size() * results.size())
            .text(grouping.field(), row -> grouping.labels().get(row / results.size()))
            .text(Comparison.SCENARIO, row -> results.get(row % results.size()).name());
    Comparison.of(results)
        .metrics()
        .forEach(
            metric ->
                table.number(
                    metric.field(),
                    row -> comparison(row / results.size()).value(row % results.size(), metric)));
    return table.build("By " + noun(), results.clock());
  }

  /** A name as it stands in a sentence. A number needs its noun, as in "user 12". */
  public static String spoken(Field kind, String name) {
    return name.matches("[-\\d]+") ? Unit.inSentence(kind.label()) + " " + name : name;
  }

  private String noun() {
    return grouping.name().matches("(QOS|GPU).*")
        ? grouping.name()
        : grouping.name().toLowerCase(Locale.ROOT);
  }

  /** The largest gain first, and the largest loss last. */
  public List<Stake> stakes(int scenario, Metric metric) {
    int sign = metric.better() == Metric.Better.HIGHER ? -1 : 1;
    return IntStream.range(0, parts.size())
        .mapToObj(
            group -> Judge.stake(grouping.labels().get(group), parts.get(group), scenario, metric))
        .sorted(
            Comparator.comparingLong(Stake::dropped)
                .thenComparingDouble(stake -> sign * (stake.after() - stake.before())))
        .toList();
  }

  /** A clause such as "by account, ml gains (mean wait 5 h → 2 h), and nobody loses". */
  public String winners(int scenario, Metric metric) {
    List<Stake> stakes = stakes(scenario, metric);
    List<Stake> losers = new ArrayList<>(stakes.stream().filter(Stake::loses).toList());
    Collections.reverse(losers);
    return "by "
        + noun()
        + ", "
        + side(stakes.stream().filter(Stake::gains).toList(), metric, "gains", "gain")
        + ", and "
        + side(losers, metric, "loses", "lose");
  }

  private String side(List<Stake> stakes, Metric metric, String singular, String plural) {
    if (stakes.isEmpty()) {
      return "nobody " + singular;
    }
    Stake most = stakes.get(0);
    String who = spoken(grouping.field(), most.group());
    Unit unit = metric.field().unit();
    String how =
        most.dropped() > 0
            ? Unit.count(most.dropped(), "job") + " dropped"
            : Metrics.inSentence(metric)
                + " "
                + unit.format(most.before(), results.clock())
                + " → "
                + unit.format(most.after(), results.clock());
    return (stakes.size() > 1
            ? stakes.size() + " " + plural + ", most of all " + who
            : who + " " + singular)
        + " ("
        + how
        + ")";
  }

  /** One scenario's figures for each group, as metrics of their own. */
  public Map<Metric, Double> metrics(Field kind, int scenario, Predicate<Metric> wanted) {
    Map<Metric, Double> all = new LinkedHashMap<>();
    for (int group = 0; group < parts.size(); group++) {
      String name = grouping.labels().get(group);
      comparison(group)
          .figures(scenario)
          .own()
          .forEach(
              (metric, value) -> {
                if (wanted.test(metric)) {
                  all.put(
                      new Metric(
                          metric.id() + OF + kind.id() + ":" + name,
                          metric.field().label() + " of " + name,
                          metric.field().unit(),
                          metric.better(),
                          metric.field().help()),
                      value);
                }
              });
    }
    return all;
  }
}
