package org.schedwright.grid.internal.steps;

import java.util.function.IntFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;

/**
 * A queue after the Community Scheduler Framework, whose plug-ins are the broker's steps below it.
 */
public final class NamedQueue extends AbstractPlugin implements BrokerStep {
  private static final Setting<String> NAME =
      Setting.text("name", "Name", "")
          .naming(Naming.like(JobFields.QUEUE))
          .help(
              "It takes the jobs whose queue in the log has this name. Empty takes all that no queue above it does.");
  private static final Setting<Long> INTERVAL =
      Setting.duration("interval", "Cycle", 30 * Durations.SECOND, 0, Durations.HOUR)
          .usually(0, 10 * Durations.MINUTE)
          .help("How often its plug-ins run; 0 for whenever a job arrives.");
  private static final Setting<Integer> RETRIES =
      Setting.integer("retries", "Retries", 3, 0, 100)
          .usually(0, 10)
          .help("How often a job that fails at a site goes to another.");

  public NamedQueue() {
    super(
        "queue",
        "Broker: CSF queue",
        "In each cycle, the steps below it order its jobs, match them and revise. By itself it is first come first served, with round robin over the sites.",
        NAME,
        INTERVAL,
        RETRIES);
  }

  @Override
  public Stage stage() {
    return Stage.BROKER;
  }

  @Override
  public void installIn(Broker broker, Settings settings) {
    String name = settings.get(NAME);
    if (!name.isEmpty() && !broker.jobs().names(JobFields.QUEUE).contains(name)) {
      throw new InputException(
          "The broker has a queue \"" + name + "\", which the log does not name.");
    }
    IntFunction<String> queues = broker.jobs().texts(JobFields.QUEUE);
    broker.open(
        job -> name.isEmpty() || queues.apply(job).equals(name),
        route ->
            new Cycles(
                broker, route, settings.get(INTERVAL), new Retries(-1, settings.get(RETRIES))));
  }
}
