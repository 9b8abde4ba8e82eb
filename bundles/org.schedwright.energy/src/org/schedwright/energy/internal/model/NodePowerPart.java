package org.schedwright.energy.internal.model;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.PartKind;

/** The watts and the price of one node group. */
public final class NodePowerPart extends AbstractPlugin implements PartKind {
  public static final String ID = "nodepower";
  static final Setting<Double> OFF =
      PowerPart.watts("off", "Off", 50, "Of a node that is powered down.");
  static final Setting<Double> IDLE =
      PowerPart.watts("idle", "Idle", 1000, "Of a node with no job, without its GPUs.");
  static final Setting<Double> BUSY =
      PowerPart.watts(
          "busy",
          "Busy",
          2000,
          "Of a node at full load, without its GPUs. At 0, the platform's watts per core hold.");
  static final Setting<Double> PRICE =
      Setting.number("price", "Price of a node", 0, 0, 1e12)
          .usually(0, 200_000)
          .help("In the money of the electricity's price.");

  public NodePowerPart() {
    super(
        ID,
        "Node power",
        "The watts and the price of the node group that it is named after.",
        OFF,
        IDLE,
        BUSY,
        PowerPart.GPU,
        PowerPart.GPU_IDLE,
        PRICE,
        PowerPart.LIFETIME);
  }

  @Override
  public boolean onlyDescribes() {
    return true;
  }

  @Override
  public OptionalDouble nodePrice(PartConfig part, NodeGroup group) {
    return part.name().equals(group.name()) && part.read(PRICE) > 0
        ? OptionalDouble.of(part.read(PRICE))
        : OptionalDouble.empty();
  }

  /** One for each node group that has none. */
  @Override
  public List<PartConfig> create(String name, List<PartConfig> present, int cores) {
    List<PartConfig> lacking =
        present.stream()
            .filter(
                part ->
                    part.kind().equals("nodes")
                        && present.stream()
                            .noneMatch(
                                other ->
                                    other.kind().equals(ID) && other.name().equals(part.name())))
            .map(group -> new PartConfig(group.name(), PluginConfig.of(ID)))
            .toList();
    return lacking.isEmpty() ? PartKind.super.create(name, present, cores) : lacking;
  }

  @Override
  public Machine install(PartConfig part, Machine machine, JobTable log) {
    if (machine.groups().stream().noneMatch(group -> group.name().equals(part.name()))) {
      throw new InputException(
          "The node power \""
              + part.name()
              + "\" must have the name of a node group. There are: "
              + machine.groups().stream().map(NodeGroup::name).collect(Collectors.joining(", "))
              + ".");
    }
    Machine whole = PowerModel.withSpan(machine, log).withPart(part);
    PowerModel.of(whole, log.clock());
    return whole;
  }

  @Override
  public Naming naming() {
    return Naming.like(NodeGroup.NAME);
  }
}
