package org.schedwright.study;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.JobTable;

/**
 * A kind of part that a platform can have. Its settings get forms and paths, and reach steps and
 * analyses through {@link Machine#parts}.
 */
public interface PartKind extends Plugin {
  /** How the settings of its parts are reached. */
  enum Paths {
    /** As {@code platform.KIND.NAME.KEY}. */
    BY_NAME,
    /**
     * As {@code platform.KIND.KEY}. A platform has one at most, and a scenario gets one by giving
     * it a setting.
     */
    SINGLE,
    /** Not at all, as for parts that come by the thousand. */
    NONE
  }

  default Paths paths() {
    return Paths.BY_NAME;
  }

  /** What the name of such a part is, for a disguise. */
  default Naming naming() {
    return Naming.ANY_WORD;
  }

  /** What one node of a group costs, if this part says. */
  default OptionalDouble nodePrice(PartConfig part, NodeGroup group) {
    return OptionalDouble.empty();
  }

  /** True if it only describes the machine and changes no schedule. The record then has it too. */
  default boolean onlyDescribes() {
    return false;
  }

  /**
   * The machine with the part. By default the part is only listed there.
   *
   * @param log the jobs before any transform
   */
  default Machine install(PartConfig part, Machine machine, JobTable log) {
    return machine.withPart(part);
  }

  /** For a part that goes by the jobs that are replayed, which may come after the log's. */
  default Machine install(PartConfig part, Machine machine, JobTable log, JobTable workload) {
    return install(part, machine, log);
  }

  /** A step that every policy gets last on a platform with such a part. */
  default Optional<PluginConfig> step() {
    return Optional.empty();
  }

  /**
   * What adding it to a platform adds.
   *
   * @param name one that no part of this kind has
   */
  default List<PartConfig> create(String name, List<PartConfig> present, int cores) {
    return List.of(new PartConfig(name, PluginConfig.of(id())));
  }

  /**
   * For a part that takes the place of the platform's own size: the platform in words, such as "3
   * sites".
   */
  default Optional<String> replacesSize(List<PartConfig> present) {
    return Optional.empty();
  }

  /** What a part of this name is called beside its settings. */
  default String label(String name) {
    return label() + " " + name;
  }
}
