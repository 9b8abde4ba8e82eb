package org.schedwright.simulator.internal.nodes;

import java.util.BitSet;
import java.util.stream.Stream;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.result.WaitCause;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.internal.jobs.JobStates;

/** Says why a waiting job does not fit the nodes now. */
public record NodeObstacles(Site site, JobStates jobs, NodeSet nodes) {
  WaitCause cause(int job) {
    if (!nodes.calendar.closesBefore(site.now() + jobs.limit[job])) {
      return WaitCause.RESOURCES;
    }
    BitSet vacant = nodes.shapeOf(job).vacancies.vacant();
    boolean hasRoom = nodes.hasVacancies(job) && nodes.fits(job, vacant, nodes.available);
    FreeResources judged = hasRoom ? nodes.available : nodes.idle;
    if (nodes.fits(job, nodes.open(job, hasRoom ? vacant : nodes.suitable(job)), judged)) {
      return WaitCause.RESOURCES;
    }
    var inService = (BitSet) nodes.suitable(job).clone();
    barring(job, false).forEach(stretch -> inService.clear(stretch.low(), stretch.high()));
    return nodes.fits(job, inService, judged) ? WaitCause.RESERVATION : WaitCause.OUTAGE;
  }

  private Stream<NodeLayout.Stretch> barring(int job, boolean reservations) {
    return nodes
        .calendar
        .barring(job, site.now(), site.now() + jobs.limit[job])
        .filter(stretch -> reservations == (stretch.closure().kind() == Closure.Kind.RESERVATION));
  }

  /** The name of a closure that keeps the job off one of its nodes now. */
  public String closure(int job, boolean reservation) {
    return barring(job, reservation)
        .filter(stretch -> !nodes.suitable(job).get(stretch.low(), stretch.high()).isEmpty())
        .map(stretch -> stretch.closure().name())
        .findFirst()
        .orElse("");
  }
}
