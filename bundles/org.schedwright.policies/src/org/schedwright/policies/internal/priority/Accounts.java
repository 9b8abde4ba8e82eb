package org.schedwright.policies.internal.priority;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.schedwright.model.platform.AccountTree;
import org.schedwright.model.platform.Qos;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/** Whom each job is charged to, and under which quality of service. */
public final class Accounts {

  public final AccountTree tree;
  private final IntUnaryOperator qosCodes;
  private final List<Qos> qosByCode;
  private final IntFunction<String> accounts;
  private final IntFunction<String> groups;
  private final IntFunction<String> users;
  private final IntFunction<String> partitions;

  /** The root stands for "not looked up yet". */
  private int[] entries = {};

  public Accounts(Site site) {
    Jobs jobs = site.jobs();
    tree = new AccountTree(site.machine().associations());
    accounts = jobs.texts(JobFields.ACCOUNT);
    groups = jobs.texts(JobFields.GROUP);
    users = jobs.texts(JobFields.USER);
    partitions =
        job ->
            site.partition(job) < 0
                ? ""
                : site.machine().partitions().get(site.partition(job)).name();
    qosCodes = jobs.codes(JobFields.QOS);
    qosByCode =
        Stream.concat(Stream.of(""), jobs.names(JobFields.QOS).stream())
            .map(site.machine()::qos)
            .toList();
  }

  /** The job's entry in the tree, which grows as new names arrive. */
  public int entry(int job) {
    if (job >= entries.length) {
      entries = Arrays.copyOf(entries, ColumnBuilder.capacity(job));
    }
    if (entries[job] == AccountTree.ROOT) {
      entries[job] =
          tree.charged(
              accounts.apply(job), groups.apply(job), users.apply(job), partitions.apply(job));
    }
    return entries[job];
  }

  /** A job with none in the log has the one named "normal". */
  public Qos qos(int job) {
    return qosByCode.get(qosCodes.applyAsInt(job) + 1);
  }
}
