package org.schedwright.simulator.internal.nodes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.StepFunction;
import org.schedwright.simulator.Site;

/** Opens and closes nodes as time goes on, and tells what the scheduler knows of that. */
final class NodeCalendar {
  /** How many closures a bound takes into account. */
  private static final int LOOK_AHEAD = 32;

  final StepFunction.Recorder absentCores = new StepFunction.Recorder();
  final StepFunction.Recorder closedCores = new StepFunction.Recorder();

  /** The nodes that are absent, or down with no known end. */
  final BitSet lost = new BitSet();

  /** How often nodes have opened or closed. */
  long changes;

  private final Site site;
  private final List<NodeGroup> kinds;
  private final Consumer<NodeLayout.Stretch> onClosing;
  private final Runnable onOpening;
  private final SharedNodes shared;
  private final IntFunction<String> users;
  private final IntFunction<String> accounts;
  private final IntFunction<String> groups;
  private final IntFunction<String> bookings;

  /**
   * The closures in force or announced, by their beginning. One that was not announced has no known
   * end.
   */
  private final List<NodeLayout.Stretch> known = new ArrayList<>();

  private final BitSet scratch = new BitSet();

  /** Per node, how many closures of each sort are in force. */
  private final int[] absences;

  private final int[] outages;
  private final TreeSet<Long> openings = new TreeSet<>();

  NodeCalendar(
      Site site,
      List<NodeGroup> kinds,
      Consumer<NodeLayout.Stretch> onClosing,
      Runnable onOpening,
      SharedNodes shared) {
    this.site = site;
    this.shared = shared;
    this.kinds = kinds;
    this.onClosing = onClosing;
    this.onOpening = onOpening;
    users = site.jobs().texts(JobFields.USER);
    accounts = site.jobs().texts(JobFields.ACCOUNT);
    groups = site.jobs().texts(JobFields.GROUP);

    IntUnaryOperator named = site.jobs().codes(JobFields.RESERVATION);
    List<String> names =
        Stream.concat(Stream.of(""), site.jobs().names(JobFields.RESERVATION).stream())
            .map(Closure::booking)
            .toList();
    bookings = job -> names.get(named.applyAsInt(job) + 1);
    absences = new int[kinds.size()];
    outages = new int[kinds.size()];
  }

  /** What lies before {@code opening}, the first arrival, is passed over. */
  void add(NodeLayout.Stretch stretch, long opening) {
    Closure closure = stretch.closure();
    if (closure.cores() > 0 && stretch.high() - stretch.low() > 1) {
      // Whether the rest of a node has room differs from node to node.
      IntStream.range(stretch.low(), stretch.high())
          .forEach(node -> add(new NodeLayout.Stretch(closure, node, node + 1), opening));
      return;
    }
    if (closure.to() <= Math.max(opening, closure.from())) {
      return;
    }
    boolean announced = closure.kind().isAnnounced();
    var seen =
        new NodeLayout.Stretch(
            new Closure(
                closure.kind(),
                closure.name(),
                "",
                0,
                0,
                closure.from(),
                announced ? closure.to() : Closure.NEVER,
                closure.openTo(),
                closure.cores()),
            stretch.low(),
            stretch.high());
    if (announced) {
      learn(seen);
      openings.add(closure.to());
    }
    site.alarm(
            () -> {
              if (!announced) {
                learn(seen);
              }
              count(stretch, 1);
              findLost();
              onClosing.accept(stretch);
            })
        .set(Math.max(opening, closure.from()));
    if (closure.to() != Closure.NEVER) {
      site.alarm(
              () -> {
                known.remove(seen);
                count(stretch, -1);
                findLost();
                onOpening.run();
              })
          .set(closure.to());
    }
  }

  private void learn(NodeLayout.Stretch stretch) {
    int at = known.size();
    while (at > 0 && known.get(at - 1).closure().from() > stretch.closure().from()) {
      at--;
    }
    known.add(at, stretch);
  }

  private void findLost() {
    changes++;
    lost.clear();
    for (int i = 0; i < known.size() && known.get(i).closure().from() <= site.now(); i++) {
      NodeLayout.Stretch stretch = known.get(i);
      int[] counts = stretch.closure().to() == Closure.NEVER ? outages : absences;
      IntStream.range(stretch.low(), stretch.high())
          .filter(node -> counts[node] > 0)
          .forEach(lost::set);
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

  /** The closures that keep the job off some node at some time in between. */
  Stream<NodeLayout.Stretch> barring(int job, long from, long to) {
    return known.stream()
        .takeWhile(stretch -> stretch.closure().from() < to)
        .filter(stretch -> bars(stretch, job, from));
  }

  /** False if no closure begins before the time. */
  boolean closesBefore(long time) {
    return !known.isEmpty() && known.get(0).closure().from() < time;
  }

  /**
   * Removes the nodes that are shut for the job at some time in between. Returns the first end of a
   * closure that did so.
   */
  long strikeOut(BitSet nodes, int job, long from, long to) {
    long first = Closure.NEVER;
    for (int i = 0; i < known.size() && known.get(i).closure().from() < to; i++) {
      NodeLayout.Stretch stretch = known.get(i);
      if (bars(stretch, job, from)) {
        nodes.clear(stretch.low(), stretch.high());
        first = Math.min(first, stretch.closure().to());
      }
    }
    return first;
  }

  /** The first time from one on at which enough of the job's nodes are open for so long. */
  long enoughOpenFrom(int job, Shape shape, long from, long length) {
    for (long time = from; time != Closure.NEVER; ) {
      if (!closesBefore(time + length)) {
        return time;
      }
      scratch.clear();
      scratch.or(shape.demand.suitable());
      long next = strikeOut(scratch, job, time, time + length);
      if (scratch.cardinality() >= shape.leastNodes) {
        return time;
      }
      time = next;
    }
    return Closure.NEVER;
  }

  /** When closures that admit nobody leave too few of the nodes that are vacant for a shape now. */
  long closesOn(Shape shape) {
    for (int i = 0; i < known.size(); i++) {
      NodeLayout.Stretch stretch = known.get(i);
      if (i == 0) {
        scratch.clear();
        scratch.or(shape.vacancies.vacant());
      }
      if (stretch.closure().openTo().isEmpty()
          && stretch.closure().cores() == 0
          && stretch.closure().to() > site.now()) {
        scratch.clear(stretch.low(), stretch.high());
      }
      if (scratch.cardinality() < shape.leastNodes || i == LOOK_AHEAD) {
        return i == LOOK_AHEAD ? Closure.NEVER : stretch.closure().from();
      }
    }
    return Closure.NEVER;
  }

  boolean isOpen(int node, int job, long from, long to) {
    return openFrom(node, job, from, to) == from;
  }

  /**
   * {@code from} if the node is open. Otherwise it stays shut for the job at least until the
   * result.
   */
  long openFrom(int node, int job, long from, long to) {
    for (int i = 0; i < known.size() && known.get(i).closure().from() < to; i++) {
      NodeLayout.Stretch stretch = known.get(i);
      if (node >= stretch.low() && node < stretch.high() && bars(stretch, job, from)) {
        return stretch.closure().to();
      }
    }
    return from;
  }

  /** For a closure that begins before the job would end. */
  private boolean bars(NodeLayout.Stretch stretch, int job, long from) {
    Closure closure = stretch.closure();
    return from < closure.to()
        && !admits(closure, job)
        && (closure.cores() == 0
            || shared.needs(job, stretch.low())
                    + shared.held(
                        stretch.low(),
                        Math.max(from, closure.from()),
                        other -> !admits(closure, other))
                > kinds.get(stretch.low()).cores() - closure.cores());
  }

  private boolean admits(Closure closure, int job) {
    Set<String> guests = closure.openTo();
    return !guests.isEmpty()
        && (guests.contains(users.apply(job))
            || guests.contains(accounts.apply(job))
            || guests.contains(groups.apply(job))
            || guests.contains(bookings.apply(job)));
  }

  long nextOpening(long after) {
    return openings.isEmpty()
        ? Closure.NEVER
        : Objects.requireNonNullElse(openings.higher(after), Closure.NEVER);
  }
}
