package org.schedwright.sla.internal;

import java.util.List;
import java.util.stream.IntStream;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.JobAnalysis;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.audit.Lateness;
import org.schedwright.sla.internal.contract.Agreements;

/** Each job's class and lateness, and what a reader must know of the contracts. */
public final class JobClasses extends AbstractPlugin implements JobAnalysis {
  public JobClasses() {
    super(
        "contracts",
        "Classes of service",
        "The class that each job asked for and got, and how late it was.");
  }

  @Override
  public int listPosition() {
    return 20;
  }

  @Override
  public List<Column> columns(IndexedSchedule index) {
    return Agreements.of(index.schedule()).exist() ? Lateness.of(index).columns() : List.of();
  }

  @Override
  public List<String> notes(Schedule schedule) {
    Agreements agreements = Agreements.of(schedule);
    if (!agreements.enforced()) {
      return agreements.exist() && !schedule.recorded()
          ? List.of("Contracts are only watched: no step of the policy acts on them.")
          : List.of();
    }
    if (!agreements.exist()) {
      return List.of("The policy has steps for contracts, but none is in force.");
    }
    long turnedAway =
        IntStream.range(0, agreements.asked().length)
            .filter(job -> agreements.asked()[job] != agreements.granted()[job])
            .count();
    return turnedAway == 0
        ? List.of()
        : List.of(
            Unit.count(turnedAway, "job")
                + " got another class or were refused, and are not judged in the class that they asked for.");
  }
}
