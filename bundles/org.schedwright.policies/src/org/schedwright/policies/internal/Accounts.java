package org.schedwright.policies.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.schedwright.model.platform.AccountTree;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.platform.Qos;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;

/** Whom each job is charged to, and under which quality of service. */
final class Accounts {
  private static final Qos PLAIN = new Qos("", 0, 1, Set.of(), Limits.NONE, Limits.NONE);

  final AccountTree tree;
  private final IntUnaryOperator qosCodes;
  private final List<Qos> qosByCode;
  private final IntFunction<String> accounts;
  private final IntFunction<String> groups;
  private final IntFunction<String> users;

  /** The root stands for "not looked up yet". */
  private int[] entries = {};

  Accounts(Site site) {
    Jobs jobs = site.jobs();
    tree = new AccountTree(site.machine().associations());
    accounts = jobs.texts(JobFields.ACCOUNT);
    groups = jobs.texts(JobFields.GROUP);
    users = jobs.texts(JobFields.USER);
    qosCodes = jobs.codes(JobFields.QOS);
    qosByCode =
        Stream.concat(Stream.of("normal"), jobs.names(JobFields.QOS).stream())
            .map(
                name ->
                    site.machine().qos().stream()
                        .filter(qos -> qos.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(PLAIN))
            .toList();
  }

  /** The job's entry in the tree, which grows as new names arrive. */
  int entry(int job) {
    if (job >= entries.length) {
      entries = Arrays.copyOf(entries, ColumnBuilder.capacity(job));
    }
    if (entries[job] == AccountTree.ROOT) {
      entries[job] = tree.charged(accounts.apply(job), groups.apply(job), users.apply(job));
    }
    return entries[job];
  }

  /** A job with none in the log has the one named "normal". */
  Qos qos(int job) {
    return qosByCode.get(qosCodes.applyAsInt(job) + 1);
  }
}
