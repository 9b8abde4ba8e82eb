package org.schedwright.simulator.internal.waits;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.result.WaitStory;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.internal.nodes.NodeSet;
import org.schedwright.simulator.internal.site.Cluster;
import org.schedwright.simulator.internal.site.Observer;

/** Follows one job's wait: each stretch with its cause, and the jobs in its way. */
public final class WaitWitness extends Observer {
  private final int followed;
  private final List<WaitStory.Episode> episodes = new ArrayList<>();
  private final Map<Integer, Long> holding = new HashMap<>();
  private final Map<Integer, Long> ahead = new HashMap<>();

  /** Books the time since the last pass. */
  private LongConsumer pending = now -> {};

  /** Where the job is, and that site's number for it. */
  private Optional<Cluster> place = Optional.empty();

  private int subject;
  private boolean inGrid;

  public WaitWitness(int job) {
    followed = job;
  }

  @Override
  public void brokered(int job, long from, long to) {
    inGrid = true;
    if (job == followed) {
      pending.accept(from);
      pending = now -> {};
      extend(new WaitStory.Episode(from, to, WaitCause.BROKER, ""));
    }
  }

  @Override
  public void attach(Cluster site, JobTable workload) {
    var judge = new WaitJudge(site);
    Optional<Cluster> here = Optional.of(site);
    site.onArrival(
        job -> {
          if (site.origin(job) == followed) {
            place = here;
            subject = job;
            site.heldBefore(job).ifPresent(this::extend);
          }
        });
    site.onPass(
        () -> {
          if (!place.equals(here)) {
            return;
          }
          pending.accept(site.now());
          pending = now -> {};
          if (!inGrid && site.hasLeft(subject)) {
            site.endRun();
          } else if (site.isWaiting(subject)) {
            List<Integer> before = new ArrayList<>();
            judge.judge(
                (job, cause) -> {
                  if (job == subject) {
                    note(site, cause, before);
                  } else if (site.isAllowed(job)) {
                    before.add(job);
                  }
                  return job != subject;
                });
          }
        });
  }

  private void note(Cluster site, WaitCause cause, List<Integer> before) {
    BitSet wanted = site.hardware().suitable(subject);
    RunningJobs running = site.running();
    List<Integer> holders =
        cause != WaitCause.RESOURCES
            ? List.of()
            : IntStream.range(0, running.size())
                .map(running::job)
                .filter(job -> site.nodes().map(nodes -> nodes.runsOn(job, wanted)).orElse(true))
                .boxed()
                .toList();
    List<Integer> rivals =
        cause != WaitCause.PRIORITY
            ? List.of()
            : before.stream()
                .filter(job -> site.hardware().suitable(job).intersects(wanted))
                .toList();
    String detail = detail(site, cause);
    Optional<BindingLimit> limit =
        cause == WaitCause.LIMIT ? site.bindingLimit(subject) : Optional.empty();
    long from = site.now();
    pending =
        now -> {
          holders.stream()
              .map(site::origin)
              .filter(job -> job != Jobs.NONE)
              .forEach(job -> holding.merge(job, now - from, Long::sum));
          rivals.stream()
              .map(site::origin)
              .filter(job -> job != Jobs.NONE)
              .forEach(job -> ahead.merge(job, now - from, Long::sum));
          extend(new WaitStory.Episode(from, now, cause, detail, limit));
        };
  }

  private String detail(Cluster site, WaitCause cause) {
    if ((cause == WaitCause.OUTAGE || cause == WaitCause.RESERVATION)
        && site.hardware() instanceof NodeSet nodes) {
      return nodes.obstacles().closure(subject, cause == WaitCause.RESERVATION);
    }
    return site.isSuspended(subject) ? "suspended" : site.limitOn(subject);
  }

  private void extend(WaitStory.Episode next) {
    int last = episodes.size() - 1;
    if (last >= 0
        && episodes.get(last).to() == next.from()
        && episodes.get(last).hasCauseOf(next)) {
      episodes.set(last, next.during(episodes.get(last).from(), next.to()));
    } else if (next.to() > next.from()) {
      episodes.add(next);
    }
  }

  public WaitStory story() {
    return new WaitStory(followed, List.copyOf(episodes), Map.copyOf(holding), Map.copyOf(ahead));
  }
}
