package org.schedwright.usage.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Span;
import org.schedwright.model.platform.AccountTree;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TextColumn;

/**
 * What each user was due while they had jobs waiting, and how much of it they were denied. A job's
 * size is its largest part of any resource of its pool.
 */
final class Dues {
  /** A longer log is looked at no more often than this, in each pool. */
  private static final int MOST_LOOKS = 20_000;

  private static final int ARRIVES = 0;
  private static final int STARTS = 1;
  private static final int EVENTS = 3;

  private final Attempts attempts;
  private final Span span;
  private final AccountTree tree;

  /** By row, its user's entry in the tree. */
  private final int[] entries;

  private final double[] shares;
  private final double[] due;
  private final double[] denied;
  private final double[] held;
  private final double[] wanted;

  /** By entry, the jobs that wait, and those that wait or run. */
  private final int[] waiting;

  private final int[] present;
  private final BitSet active = new BitSet();

  Dues(Schedule schedule, Span span) {
    this.span = span;
    attempts = schedule.attempts();
    Machine machine = schedule.use().machine();
    tree = new AccountTree(machine.associations());
    List<TextColumn> names =
        Stream.of(JobFields.ACCOUNT, JobFields.GROUP, JobFields.USER)
            .map(schedule.jobs()::texts)
            .toList();
    entries =
        IntStream.range(0, attempts.size())
            .map(attempts::job)
            .map(
                job ->
                    tree.charged(
                        names.get(0).get(job), names.get(1).get(job), names.get(2).get(job)))
            .toArray();
    shares = tree.shares();
    due = new double[tree.size()];
    denied = due.clone();
    held = due.clone();
    wanted = due.clone();
    waiting = new int[tree.size()];
    present = waiting.clone();
    var holdings = new Holdings(schedule);
    List<Set<NodeGroup>> pools = pools(machine);
    Map<Optional<Partition>, Integer> places = new HashMap<>();
    BiPredicate<Optional<Partition>, Set<NodeGroup>> serves =
        (partition, pool) ->
            partition.isEmpty() || pool.stream().anyMatch(partition.get()::includes);
    Function<Optional<Partition>, Integer> find =
        partition ->
            IntStream.range(0, pools.size())
                .filter(pool -> serves.test(partition, pools.get(pool)))
                .findFirst()
                .orElse(0);
    int[] poolOf = new int[attempts.size()];
    Arrays.setAll(
        poolOf,
        row -> attempts.started(row) ? places.computeIfAbsent(holdings.partition(row), find) : -1);
    List<int[]> rows = Rows.byClass(poolOf, pools.size());
    IntStream.range(0, pools.size())
        .forEach(pool -> walk(rows.get(pool), sizes(pools.get(pool), machine.cores(), holdings)));
  }

  /** Partitions that share nodes share a pool. */
  private static List<Set<NodeGroup>> pools(Machine machine) {
    List<Set<NodeGroup>> pools = new ArrayList<>();
    for (Partition partition : machine.partitions()) {
      Set<NodeGroup> groups =
          machine.groups().stream().filter(partition::includes).collect(Collectors.toSet());
      List<Set<NodeGroup>> met =
          pools.stream().filter(other -> !Collections.disjoint(other, groups)).toList();
      pools.removeAll(met);
      met.forEach(groups::addAll);
      pools.add(groups);
    }
    return pools.isEmpty() ? List.of(Set.copyOf(machine.groups())) : pools;
  }

  private IntToDoubleFunction sizes(Set<NodeGroup> pool, int machine, Holdings holdings) {
    ToDoubleFunction<ToIntFunction<NodeGroup>> total =
        perNode ->
            pool.stream()
                .mapToDouble(group -> (double) group.nodes() * perNode.applyAsInt(group))
                .filter(amount -> amount > 0)
                .reduce(Double::sum)
                .orElse(Double.POSITIVE_INFINITY);
    double cores = pool.isEmpty() ? machine : total.applyAsDouble(NodeGroup::cores);
    double gpus = total.applyAsDouble(NodeGroup::gpus);
    double bytes = total.applyAsDouble(NodeGroup::memory) * (1 << 20);
    return row ->
        Math.max(
            attempts.cores()[row] / cores,
            Math.max(holdings.gpus(row) / gpus, holdings.memory(row) / bytes));
  }

  private void walk(int[] rows, IntToDoubleFunction size) {
    long[][] times = {attempts.arrival(), attempts.start(), attempts.end()};
    IntToLongFunction time =
        event ->
            Math.max(span.from(), Math.min(span.to(), times[event % EVENTS][rows[event / EVENTS]]));
    long step = rows.length * EVENTS <= MOST_LOOKS ? 0 : span.length() / MOST_LOOKS;
    long last = span.from();
    for (int event : Sorting.sorted(Rows.all(EVENTS * rows.length), time)) {
      long now = time.applyAsLong(event);
      now -= step == 0 ? 0 : (now - span.from()) % step;
      if (now > last) {
        accrue(now - last);
        last = now;
      }
      apply(
          event % EVENTS, entries[rows[event / EVENTS]], size.applyAsDouble(rows[event / EVENTS]));
    }
  }

  private void apply(int kind, int user, double size) {
    int queued = kind == ARRIVES ? 1 : kind == STARTS ? -1 : 0;
    int running = kind == ARRIVES ? 0 : kind == STARTS ? 1 : -1;
    waiting[user] += queued;
    present[user] += queued + running;
    wanted[user] += (queued + running) * size;
    held[user] += running * size;
    active.set(user, present[user] > 0);
  }

  /** The pool goes to the accounts that have work, and each one's part to its users that have. */
  private void accrue(long time) {
    Map<Integer, Double> within = new HashMap<>();
    active.stream().forEach(user -> within.merge(tree.fairParent(user), shares[user], Double::sum));
    IntToDoubleFunction weight =
        account ->
            account == AccountTree.ROOT ? within.getOrDefault(account, 0.0) : shares[account];
    double all = within.keySet().stream().mapToDouble(weight::applyAsDouble).sum();
    active.stream()
        .filter(user -> waiting[user] > 0 && shares[user] > 0)
        .forEach(
            user -> {
              int account = tree.fairParent(user);
              double own =
                  Math.min(
                      wanted[user],
                      weight.applyAsDouble(account)
                          / all
                          * shares[user]
                          / within.getOrDefault(account, 1.0));
              due[user] += time * own;
              denied[user] += time * Math.max(0, own - held[user]);
            });
  }

  /** Of the users of some rows. It is 0 if none of them waited. */
  double shortfall(int[] rows) {
    var users = new BitSet();
    for (int row : rows) {
      users.set(entries[row]);
    }
    double all = users.stream().mapToDouble(user -> due[user]).sum();
    return all == 0 ? 0 : users.stream().mapToDouble(user -> denied[user]).sum() / all;
  }
}
