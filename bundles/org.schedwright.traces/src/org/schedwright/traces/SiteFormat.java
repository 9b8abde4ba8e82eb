package org.schedwright.traces;

import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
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
   * A site's platform and policy. The steps have all their settings, and are none where the policy
   * is not known.
   */
  record Setup(List<PartConfig> parts, List<PluginConfig> steps) {}

  /**
   * What turns one site into another, and back. An entry that begins with # is a comment.
   *
   * @param lines for its configuration, each in place of the one with the same key
   * @param commands for a shell
   */
  record Changes(
      List<String> lines, List<String> linesBefore, List<String> commands, List<String> undo) {
    public static final Changes NONE = new Changes(List.of(), List.of(), List.of(), List.of());
  }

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

  /** The policy that was read together with these parts, whatever has been edited since. */
  default Optional<List<PluginConfig>> policyAsRead(List<PartConfig> parts) {
    return Optional.empty();
  }

  /** Only what differs. The platforms' dates are in the zone. */
  default Changes changes(Setup before, Setup after, ZoneId zone) {
    return Changes.NONE;
  }
}
