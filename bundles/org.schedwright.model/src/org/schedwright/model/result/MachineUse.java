package org.schedwright.model.result;

import java.util.List;
import java.util.Optional;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.table.StepFunction;

/**
 * The machine's side of a schedule.
 *
 * @param absent the cores not installed
 * @param closed the cores out of service, absent ones included
 * @param resources what the nodes have besides cores
 */
public record MachineUse(
    Machine machine, StepFunction absent, StepFunction closed, List<Resource> resources) {
  /** Names of resources. What is stranded stands idle because the rest of its node is taken. */
  public static final String NODES = "Nodes";

  public static final String MEMORY = "Memory";
  public static final String STRANDED_GPUS = "Stranded GPUs";
  public static final String STRANDED_CORES = "Stranded cores";

  /** How much of one resource jobs held. */
  public record Resource(String name, long capacity, StepFunction used) {}

  public Optional<Resource> resource(String name) {
    return resources.stream().filter(one -> one.name.equals(name)).findFirst();
  }

  public static MachineUse idle(Machine machine) {
    StepFunction none = new StepFunction.Recorder().build();
    return new MachineUse(machine, none, none, List.of());
  }

  /** The mean of the cores installed from one instant up to another. */
  public double installed(long from, long to) {
    return machine.cores() - absent.mean(from, to);
  }
}
