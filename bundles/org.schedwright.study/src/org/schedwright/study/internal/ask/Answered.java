package org.schedwright.study.internal.ask;

import java.util.Map;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.study.Answer;

/**
 * A question of a study, with its answer.
 *
 * @param name what the study calls it
 * @param inputs the values in force, by key
 * @param scenario the one that it was asked of
 * @param failed true if the answer only says why there is none
 */
public record Answered(
    String id,
    String name,
    Map<String, String> inputs,
    String scenario,
    Answer answer,
    boolean failed) {
  public static Answered failure(String name, PluginConfig asked, String reason) {
    return new Answered(
        asked.id(), name, asked.settings(), "", Answer.of(reason, Answer.Lead.NOWHERE), true);
  }
}
