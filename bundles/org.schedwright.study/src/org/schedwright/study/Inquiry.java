package org.schedwright.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugins;

/**
 * What a question works with. Nothing that it does changes the study. Plug-ins do not implement it.
 */
public interface Inquiry {
  Plugins plugins();

  Progress progress();

  /** A copy. */
  Study study();

  /** The simulated scenario that stands for the site as it is. */
  Scenario scenario();

  /** That scenario's result. */
  ScenarioResult today();

  /** The log's own schedule, if it has one. */
  Optional<ScenarioResult> record();

  /** The site as it is given, with nothing learned from the log. It is in a study of its own. */
  Scenario plain();

  /**
   * Such a scenario, calibrated to the jobs that were submitted before an instant. It still replays
   * the whole log.
   */
  Scenario learnedBy(Scenario plain, long instant);

  /**
   * Lets the window show an answer that is not yet whole. A question that calls it is not asked for
   * a draft without repeats.
   */
  void preview(Answer answer);

  /**
   * Tries each on all cores. One that is invalid here is left out with a caveat, and it fails if
   * all are.
   */
  List<Effect> compare(List<Change> changes);

  /**
   * The same effect with its ranges: from fresh paired repeats, so that choosing the best of many
   * does not flatter it, and from the model's error.
   */
  Effect confirm(Effect effect);

  /** The same for all jobs, and then for those of each class. */
  List<Effect> confirm(Effect effect, Grouping classes);

  /** The confirmed effect of one change in place of another. */
  Effect confirm(Effect rival, Effect effect);

  /**
   * Adds the figures and the trust for a metric, who gains and who loses, the work that is dropped,
   * and how sure it all is.
   */
  Answer conclude(Answer answer, Effect effect, Metric metric);

  /**
   * For a change of size, adds the figures once demand has adapted. {@link #conclude} does that
   * too.
   */
  Answer withLongRun(Answer answer, Effect effect);

  /** A few sentences on how sure a confirmed effect on a metric is. */
  String grounds(Effect effect, Ruling ruling);

  /** Another question's answer. Empty if that is not installed, or has none. */
  Optional<Answer> ask(String question, Map<String, String> inputs);
}
