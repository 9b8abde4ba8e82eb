package org.schedwright.usage.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;
import org.schedwright.study.Wording;

/** Requests far above what jobs use, and jobs that run into their time limit. */
public final class OverAsking extends AbstractPlugin implements Remedy {
  /**
   * Jobs anywhere use a third of their time limit and half of their memory, so only far less is a
   * symptom.
   */
  private static final double OF_TIME = 0.18;

  private static final double OF_MEMORY = 0.3;
  private static final double TIMED_OUT = 0.3;

  public OverAsking() {
    super("requests", "Large requests", "Has jobs ask for the time and memory that they use.");
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    var waste = new Waste(inquiry.today().schedule());
    int[] rows = inquiry.today().index().started();
    ToDoubleFunction<Waste.Kind> used =
        kind -> waste.kinds.contains(kind) ? waste.of(kind, rows).efficiency() : 1;
    Function<Double, String> percent = part -> Wording.about(part, Unit.FRACTION);
    double time = used.applyAsDouble(Waste.Kind.TIME);
    double memory = used.applyAsDouble(Waste.Kind.MEMORY);
    double lost =
        waste.lost(JobFields.TIMED_OUT, rows)
            / StatUtils.sum(Rows.values(rows, inquiry.today().attempts()::coreHours));
    List<Symptom> symptoms = new ArrayList<>();
    if (time < OF_TIME) {
      symptoms.add(
          new Symptom(
              "time-limits",
              "Jobs use only "
                  + percent.apply(time)
                  + " of the time that they ask for, so the scheduler finds few gaps to backfill.",
              0.2,
              List.of(
                  new Cure(
                      "Ask users for time limits of at most twice their run times",
                      Change.of(
                          "closer time limits",
                          Map.of(
                              "workload.rightsize.limit",
                              "true",
                              "workload.rightsize.margin",
                              "100"))))));
    }
    if (memory < OF_MEMORY
        && inquiry.today().schedule().use().resource(MachineUse.MEMORY).isPresent()) {
      symptoms.add(
          new Symptom(
              "memory",
              "Jobs use only "
                  + percent.apply(memory)
                  + " of the memory that they ask for, and the rest keeps others off their nodes.",
              0.2,
              List.of(
                  new Cure(
                      "Ask users to request only the memory that they use",
                      Change.of("memory as used", Map.of("workload.rightsize.memory", "true"))))));
    }
    if (lost > TIMED_OUT) {
      symptoms.add(
          new Symptom(
              "timeouts",
              "Jobs that are killed at their time limit take "
                  + percent.apply(lost)
                  + " of all core-hours. Unless they write checkpoints that work is lost, so ask their users whether they need longer limits.",
              lost / 4,
              List.of()));
    }
    return symptoms;
  }
}
