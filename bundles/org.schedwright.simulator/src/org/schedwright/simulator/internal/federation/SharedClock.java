package org.schedwright.simulator.internal.federation;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.schedwright.simulator.internal.jobs.EndHeap;
import org.schedwright.simulator.internal.site.EventLoop;

/**
 * One clock for a broker and its sites. Within an instant: jobs end at the sites, the broker acts,
 * the sites' timers ring, and each site that was woken has one scheduling pass.
 */
final class SharedClock {
  private record Event(long time, long order, Runnable action) {}

  private final List<MemberSite> sites;
  private final PriorityQueue<Event> events =
      new PriorityQueue<>(
          (a, b) ->
              a.time != b.time ? Long.compare(a.time, b.time) : Long.compare(a.order, b.order));

  /** Entries that a site has since moved are passed over. */
  private final EndHeap siteEvents = new EndHeap();

  private final List<MemberSite> awake = new ArrayList<>();
  private long scheduled;
  private long now = Long.MIN_VALUE / 2;

  /** The list is filled before the clock runs. */
  SharedClock(List<MemberSite> sites) {
    this.sites = sites;
  }

  long now() {
    return now;
  }

  void at(long time, Runnable action) {
    events.add(new Event(Math.max(time, now), scheduled++, action));
  }

  boolean isBrokerIdle() {
    return events.isEmpty();
  }

  long next() {
    return Math.min(
        siteEvents.firstTime(), events.isEmpty() ? EventLoop.NEVER : events.element().time);
  }

  /** Brings a site up to the present, which is a whole second. */
  void wake(MemberSite site) {
    if (!site.isAwake) {
      site.isAwake = true;
      awake.add(site);
      site.cluster.advanceTo(now);
    }
  }

  void watch(MemberSite site) {
    long next = site.loop.next();
    if (next != site.due && next != EventLoop.NEVER) {
      siteEvents.add(site.number, next);
    }
    site.due = next;
  }

  void begin(long time) {
    now = time;
    while (siteEvents.firstTime() == now) {
      MemberSite site = sites.get(siteEvents.removeFirst());
      if (site.due == now) {
        site.due = EventLoop.NEVER;
        wake(site);
      }
    }
  }

  void finish(Consumer<MemberSite> changed) {
    while (!events.isEmpty() && events.element().time == now) {
      events.remove().action.run();
    }
    for (int i = 0; i < awake.size(); i++) {
      awake.get(i).cluster.ringAndPass();
    }
    for (MemberSite site : awake) {
      site.isAwake = false;
      watch(site);
      changed.accept(site);
    }
    awake.clear();
  }
}
