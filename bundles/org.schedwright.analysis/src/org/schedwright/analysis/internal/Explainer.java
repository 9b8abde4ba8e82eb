package org.schedwright.analysis.internal;

import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.WaitSplit;
import org.schedwright.model.internal.result.WaitStory;

/** Answers questions about a schedule by running its scenario again. */
public interface Explainer {
  /** For the record. */
  Explainer NONE =
      new Explainer() {
        @Override
        public WaitSplit split(Progress progress) {
          throw unknown();
        }

        @Override
        public WaitStory story(int job, Progress progress) {
          throw unknown();
        }

        @Override
        public IndexedSchedule withoutContracts(Progress progress) {
          throw unknown();
        }

        private InputException unknown() {
          return new InputException(
              "A log does not record why its jobs waited. Select a simulated scenario.");
        }
      };

  WaitSplit split(Progress progress);

  WaitStory story(int job, Progress progress);

  IndexedSchedule withoutContracts(Progress progress);
}
