package org.schedwright.study;

import java.util.Map;
import java.util.Optional;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;

/**
 * Something that people ask of a site. Its settings are a short form, from which it makes ordinary
 * scenarios and gives an answer in words. Its label is the question itself.
 */
public interface Question extends Plugin {
  /**
   * Sensible values for its settings, by key. Empty if the question does not fit the study. It
   * tries no change.
   */
  Optional<Map<String, String>> suggest(Inquiry inquiry);

  /** On any thread. */
  Answer answer(Inquiry inquiry, Settings inputs);
}
