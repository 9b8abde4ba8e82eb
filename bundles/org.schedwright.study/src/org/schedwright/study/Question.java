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

  /** What the study lacks, where it has no suggestion. It is one or two whole sentences. */
  default String misfit(Inquiry inquiry) {
    boolean isGrid =
        inquiry.scenario().settings().stream()
            .noneMatch(setting -> setting.path().equals("platform.cores"));
    return isGrid ? "It is about one cluster, and the platform is a grid." : needs();
  }

  /** What it needs of a cluster's study, for {@link #misfit}. */
  default String needs() {
    return help();
  }

  /**
   * For a question about one scenario: the input that names it. Paths given to {@code ask} then
   * make that scenario, and leave the site as it is.
   */
  default Optional<String> scenarioInput() {
    return Optional.empty();
  }

  /**
   * False for a question about one moment of the record, which must not know what was learned from
   * later weeks.
   */
  default boolean needsCalibration() {
    return true;
  }

  /** On any thread. */
  Answer answer(Inquiry inquiry, Settings inputs);
}
