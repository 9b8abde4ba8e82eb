package org.schedwright.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.schedwright.analysis.Groups;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;

/**
 * Something that people ask of a site. Its settings are a short form, from which it makes ordinary
 * scenarios and gives an answer in words. Its label is the question itself.
 */
public interface Question extends Plugin {
  /** The headings under which the first page lists the questions. */
  enum Topic {
    DIAGNOSIS("Find and fix"),
    PLANNING("Plan and buy"),
    RULES("Try other rules"),
    JOBS("Answer a user"),
    SERVICE("Promise and price"),
    ENERGY("Save energy");

    private final String label;

    Topic(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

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

  default Topic topic() {
    return Topic.RULES;
  }

  /**
   * The names that a form offers for its inputs, by key. By default, an input that is named after a
   * column of the log gets that column's.
   */
  default Map<String, List<String>> options(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    return Groups.KINDS.stream()
        .filter(jobs::has)
        .collect(
            Collectors.toMap(
                Field::id, kind -> jobs.texts(kind).names().stream().sorted().toList()));
  }

  /**
   * True for one that needs no input and suits every site. The first page and the brief ask it by
   * themselves.
   */
  default boolean isStanding() {
    return false;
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
