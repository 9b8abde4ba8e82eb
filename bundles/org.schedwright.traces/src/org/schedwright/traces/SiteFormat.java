package org.schedwright.traces;

import java.io.IOException;
import java.util.List;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;

/**
 * A batch system's own description of a site: read into a platform and a policy, and written from a
 * policy.
 */
public interface SiteFormat extends Plugin {
  /**
   * What some files say.
   *
   * @param parts all that the platform has afterwards
   * @param steps empty if the files say nothing of the policy
   * @param notModelled a line for each thing in them that has no effect on a replay
   */
  record Description(List<PartConfig> parts, List<PluginConfig> steps, List<String> notModelled) {}

  /**
   * What turns one site into another: lines for its configuration, and shell commands. Either may
   * be comments, which begin with #.
   */
  record Changes(List<String> lines, List<String> commands) {}

  /** Judges a file by its first lines. */
  boolean recognises(List<String> lines);

  /** Reads files that it recognised, on top of the parts that the platform already has. */
  Description read(List<LogFile> files, List<PartConfig> parts) throws IOException;

  /** False for a format that says nothing of policies, so that {@link #write} is of no use. */
  default boolean hasPolicies() {
    return true;
  }

  /**
   * The lines that configure the steps, each given with all its settings. What cannot be said is a
   * comment.
   */
  String write(List<PluginConfig> steps);

  /** From one platform to another. The steps are those that the second has besides. */
  default Changes changes(
      List<PartConfig> before, List<PartConfig> after, List<PluginConfig> steps) {
    return new Changes(List.of(), List.of());
  }
}
