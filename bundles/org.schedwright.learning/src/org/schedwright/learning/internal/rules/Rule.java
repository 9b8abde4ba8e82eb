package org.schedwright.learning.internal.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.schedwright.model.plugin.PluginConfig;

/**
 * Something that the site seems to do.
 *
 * @param key equal for two proposals of the same rule
 * @param premises the parts and steps that it is made of, and what the audit needs besides
 * @param evidence the part of all waiting that the audit puts down to it
 * @param guess true unless the record shows it beyond what chance gives where there is no such rule
 * @param likelier for dated events, the same at their likelier times
 */
public record Rule(
    String kind,
    String key,
    String statement,
    List<PluginConfig> premises,
    double evidence,
    boolean guess,
    Optional<Rule> likelier) {
  private static final Set<String> OF_THE_PAST = Set.of("stop", "outage", "capacity", "chain");

  static Rule fact(
      String kind, String key, String statement, List<PluginConfig> premises, double evidence) {
    return new Rule(kind, key, statement, premises, evidence, false, Optional.empty());
  }

  public Rule asGuess(boolean isOne) {
    return new Rule(kind, key, statement, premises, evidence, isOne, likelier);
  }

  /** False for events and single jobs of the log, which other months do not have. */
  public boolean isStanding() {
    return !OF_THE_PAST.contains(kind);
  }

  /** With one of its premises replaced. */
  public Rule with(int place, PluginConfig premise) {
    List<PluginConfig> changed = new ArrayList<>(premises);
    changed.set(place, premise);
    return new Rule(kind, key, statement, List.copyOf(changed), evidence, guess, likelier);
  }

  public Rule withEach(UnaryOperator<PluginConfig> change) {
    return new Rule(
        kind, key, statement, premises.stream().map(change).toList(), evidence, guess, likelier);
  }

  Rule likelierAs(Optional<Rule> other) {
    return new Rule(kind, key, statement, premises, evidence, guess, other);
  }
}
