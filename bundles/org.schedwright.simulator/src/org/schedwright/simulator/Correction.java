package org.schedwright.simulator;

import java.util.Locale;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.Setting;

/**
 * What a scheduler expects of a job that has outlived its prediction. It never expects more than
 * the limit.
 */
public enum Correction {
  /** Its time limit. */
  LIMIT,
  /** Longer by 1, 5, 15 and 30 minutes in turn, then by 1, 2, 5, 10, 20, 50 and 100 hours. */
  STEPS,
  /** Twice as long. */
  DOUBLE;

  public static final String KEY = "correction";

  private static final long[] STEP_MINUTES = {1, 5, 15, 30, 60, 120, 300, 600, 1200, 3000, 6000};

  /** A predictor declares this to offer the choice. Without it, the correction is to the limit. */
  public Setting<String> asDefault() {
    return Setting.choice(
            KEY,
            "When outlived",
            Stream.concat(Stream.of(this), Stream.of(values()))
                .distinct()
                .map(rule -> rule.name().toLowerCase(Locale.ROOT))
                .toList())
        .help(
            "A job that runs past its prediction is then expected to run to its limit, a growing"
                + " step longer, or twice as long.");
  }

  /** The next expectation, for a job that has been corrected so many times before. */
  public long next(long expected, int before) {
    return switch (this) {
      case LIMIT -> Long.MAX_VALUE;
      case STEPS ->
          before < STEP_MINUTES.length
              ? expected + STEP_MINUTES[before] * Durations.MINUTE
              : Long.MAX_VALUE;
      case DOUBLE -> 2 * expected;
    };
  }
}
