package org.schedwright.energy.internal;

import java.util.List;
import java.util.Map;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.energy.internal.accounts.Bill;
import org.schedwright.energy.internal.model.PowerModel;
import org.schedwright.energy.internal.steps.PowerDown;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.result.MachineUse;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;
import org.schedwright.study.Wording;

/** Nodes that stand idle for much of the time, and could sleep. */
public final class IdleNodes extends AbstractPlugin implements Remedy {
  /** On a fuller machine, few nodes are idle for long. */
  private static final double FULL = 0.4;

  public IdleNodes() {
    super("idle-nodes", "Idle nodes", "Powers down the nodes of a machine that is mostly idle.");
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    ScenarioResult today = inquiry.today();
    Span span = today.period().span();
    double used =
        today
            .schedule()
            .use()
            .resource(MachineUse.NODES)
            .map(nodes -> nodes.used().mean(span.from(), span.to()) / nodes.capacity())
            .orElse(1.0);
    if (!(used < FULL)
        || inquiry.scenario().value("policy." + PowerDown.ID + ".enabled").isPresent()) {
      return List.of();
    }
    String seen =
        "On average, " + Wording.about(1 - used, Unit.FRACTION) + " of the nodes run no job.";
    return List.of(
        PowerModel.isGiven(today.schedule().use().machine())
            ? new Symptom(
                    "idle-nodes",
                    seen,
                    1 - used,
                    List.of(
                        new Cure(
                            "Power nodes down after 15 idle minutes",
                            EnergyQuestion.withStep(
                                "power-down",
                                PowerDown.ID,
                                Map.of("after", "15 min"),
                                Change.NONE))))
                .judgedBy(Bill.ENERGY)
            : new Symptom(
                "idle-nodes",
                seen + " They could sleep: ask “What would powering down save?”.",
                0.03,
                List.of()));
  }
}
