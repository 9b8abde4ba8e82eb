package org.schedwright.analysis.internal;

import java.util.function.IntPredicate;

/**
 * The jobs behind a bar or point. It is a rule, not a list, so it holds after the scenario runs
 * again.
 */
public record Pick(String label, String scenario, Scene.Scope scope, Rule rule) {
  /** Gives the test for one scenario's rows. */
  @FunctionalInterface
  public interface Rule {
    IntPredicate on(Scene scene, int scenario);
  }

  /** The rows in the named scenario, which must be in the scene. */
  public int[] rows(Scene scene) {
    int index = scene.indexOf(scenario);
    return Rows.where(scene.rows(index, scope), rule.on(scene, index));
  }
}
