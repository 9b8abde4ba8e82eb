package org.schedwright.grid.internal.steps;

import java.util.function.IntToDoubleFunction;
import org.schedwright.formula.Formula;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.JobVariables;

/** Orders a broker's queue. */
public final class BrokerOrder extends AbstractPlugin implements BrokerStep {
  private static final Setting<Formula> PRIORITY =
      Formula.setting("priority", "Priority", "-limit", JobVariables.FIXED)
          .help("The job with the highest value is matched first.");

  public BrokerOrder() {
    super(
        "broker-order",
        "Order: by formula",
        "Orders the jobs of each cycle. Equal ones keep their order.",
        PRIORITY);
  }

  @Override
  public void installIn(Broker broker, Settings settings) {
    var variables = new JobVariables(broker);
    IntToDoubleFunction priority =
        settings
            .get(PRIORITY)
            .bind(Formula.Values.of(variables::number, variables::text), variables::name);
    broker.route().orderBy(job -> -priority.applyAsDouble(job));
  }
}
