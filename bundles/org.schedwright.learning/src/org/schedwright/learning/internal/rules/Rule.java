package org.schedwright.learning.internal.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.schedwright.model.plugin.PluginConfig;

/**
 * Something that the site seems to do.
 *
 * @param key equal for two proposals of the same rule
 * @param premises the parts and steps that it is made of, and what the audit needs besides
 * @param evidence the part of all waiting that the audit puts down to it
 * @param standing true if it must hold on weeks that it was not fitted to, and false for dated
 *     events
 * @param refitted the same, fitted to all weeks or, for dated events, at their likelier times
 */
public record Rule(
    String kind,
    String key,
    String statement,
    List<PluginConfig> premises,
    double evidence,
    boolean standing,
    Optional<Rule> refitted) {
  static Rule dated(
      String kind, String key, String statement, List<PluginConfig> premises, double evidence) {
    return new Rule(kind, key, statement, premises, evidence, false, Optional.empty());
  }

  static Rule standing(
      String kind, String key, String statement, List<PluginConfig> premises, double evidence) {
    return new Rule(kind, key, statement, premises, evidence, true, Optional.empty());
  }

  /** With one of its premises replaced. */
  public Rule with(int place, PluginConfig premise) {
    List<PluginConfig> changed = new ArrayList<>(premises);
    changed.set(place, premise);
    return new Rule(kind, key, statement, List.copyOf(changed), evidence, standing, refitted);
  }

  Rule refittedAs(Optional<Rule> whole) {
    return new Rule(kind, key, statement, premises, evidence, standing, whole);
  }
}
