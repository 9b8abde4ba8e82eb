package org.schedwright.analysis;

import java.util.Optional;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.result.Attachment;
import org.schedwright.model.result.Pass;
import org.schedwright.model.result.WaitSplit;
import org.schedwright.model.result.WaitStory;

/** Says why the jobs of a schedule waited. */
public interface Explainer extends Attachment {
  /** Fails for a schedule that has none. */
  static Explainer of(ScenarioResult result) {
    return result
        .schedule()
        .attachment(Explainer.class)
        .orElseThrow(
            () ->
                new InputException(
                    "A log does not record why its jobs waited. Select a simulated scenario."));
  }

  WaitSplit split(Progress progress);

  WaitStory story(int job, Progress progress);

  /** The scheduling pass at an instant. Empty for a record, and where no job waited then. */
  default Optional<Pass> pass(long instant, Progress progress) {
    return Optional.empty();
  }
}
