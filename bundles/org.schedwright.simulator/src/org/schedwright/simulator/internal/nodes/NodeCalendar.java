package org.schedwright.simulator.internal.nodes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.StepFunction;
import org.schedwright.simulator.Site;

/** Opens and closes nodes as time goes on, and tells what the scheduler knows of that. */
final class NodeCalendar {
  final StepFunction.Recorder absentCores = new StepFunction.Recorder();
  final StepFunction.Recorder closedCores = new StepFunction.Recorder();

  /** The nodes that have a known closure. */
  final BitSet affected = new BitSet();

  private final Site site;
  private final List<NodeGroup> kinds;
  private final Consumer<NodeLayout.Stretch> onClosing;
  private final Runnable onOpening;
  private final IntFunction<String> users;
  private final IntFunction<String> accounts;
  private final IntFunction<String> groups;

  /** Per node, the closures in force or announced. One that was not announced has no known end. */
  private final List<List<Closure>> known;

  /** Per node, how many closures of each sort are in force. */
  private final int[] absences;

  private final int[] outages;
  private final TreeSet<Long> openings = new TreeSet<>();

  NodeCalendar(
      Site site,
      List<NodeGroup> kinds,
      Consumer<NodeLayout.Stretch> onClosing,
      Runnable onOpening) {
    this.site = site;
    this.kinds = kinds;
    this.onClosing = onClosing;
    this.onOpening = onOpening;
    users = site.jobs().texts(JobFields.USER);
    accounts = site.jobs().texts(JobFields.ACCOUNT);
    groups = site.jobs().texts(JobFields.GROUP);
    known = Stream.<List<Closure>>generate(ArrayList::new).limit(kinds.size()).toList();
    absences = new int[kinds.size()];
    outages = new int[kinds.size()];
  }

  /** What lies before {@code opening}, the first arrival, is passed over. */
  void add(NodeLayout.Stretch stretch, long opening) {
    Closure closure = stretch.closure();
    if (closure.to() <= Math.max(opening, closure.from())) {
      return;
    }
    boolean announced = closure.kind().isAnnounced();
    var seen =
        new Closure(
            closure.kind(),
            closure.name(),
            "",
            0,
            0,
            closure.from(),
            announced ? closure.to() : Closure.NEVER,
            closure.openTo());
    List<List<Closure>> lists = known.subList(stretch.low(), stretch.high());
    if (announced) {
      affected.set(stretch.low(), stretch.high());
      lists.forEach(list -> list.add(seen));
      openings.add(closure.to());
    }
    site.alarm(
            () -> {
              if (!announced) {
                lists.forEach(list -> list.add(seen));
                affected.set(stretch.low(), stretch.high());
              }
              count(stretch, 1);
              onClosing.accept(stretch);
            })
        .set(Math.max(opening, closure.from()));
    if (closure.to() != Closure.NEVER) {
      site.alarm(
              () -> {
                lists.forEach(list -> list.remove(seen));
                IntStream.range(stretch.low(), stretch.high())
                    .forEach(node -> affected.set(node, !known.get(node).isEmpty()));
                count(stretch, -1);
                onOpening.run();
              })
          .set(closure.to());
    }
  }

  private void count(NodeLayout.Stretch stretch, int sign) {
    Closure.Kind kind = stretch.closure().kind();
    for (int node = stretch.low();
        node < stretch.high() && kind != Closure.Kind.RESERVATION;
        node++) {
      count(outages, node, sign, closedCores);
      if (kind == Closure.Kind.ABSENT) {
        count(absences, node, sign, absentCores);
      }
    }
  }

  private void count(int[] closures, int node, int sign, StepFunction.Recorder cores) {
    int before = Integer.signum(closures[node]);
    closures[node] += sign;
    cores.add(
        site.now(), (long) (Integer.signum(closures[node]) - before) * kinds.get(node).cores());
  }

  /** True if the node is absent, or down with no known end. */
  boolean isLost(int node) {
    return absences[node] > 0
        || outages[node] > 0
            && known.get(node).stream()
                .anyMatch(closure -> closure.to() == Closure.NEVER && closure.from() <= site.now());
  }

  /** The closures that keep the job off the node at some time in between. */
  Stream<Closure> barring(int node, int job, long from, long to) {
    return known.get(node).stream().filter(closure -> bars(closure, job, from, to));
  }

  boolean isOpen(int node, int job, long from, long to) {
    return openFrom(node, job, from, to) == from;
  }

  /**
   * {@code from} if the node is open. Otherwise it stays shut for the job at least until the
   * result.
   */
  long openFrom(int node, int job, long from, long to) {
    List<Closure> closures = affected.get(node) ? known.get(node) : List.of();
    for (int i = 0; i < closures.size(); i++) {
      if (bars(closures.get(i), job, from, to)) {
        return closures.get(i).to();
      }
    }
    return from;
  }

  private boolean bars(Closure closure, int job, long from, long to) {
    Set<String> guests = closure.openTo();
    return closure.from() < to
        && from < closure.to()
        && (guests.isEmpty()
            || Stream.of(users, accounts, groups)
                .noneMatch(name -> guests.contains(name.apply(job))));
  }

  long nextOpening(long after) {
    return Objects.requireNonNullElse(openings.higher(after), Closure.NEVER);
  }
}
