package org.schedwright.learning.internal.search;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.schedwright.learning.internal.audit.DailyTimes;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.rules.Rule;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.PluginConfig;

/**
 * Ends, with the log, the limits that it does not show to be lasting. On later months a doubtful
 * limit does more harm than the usual holds that take its place.
 */
final class Lapsing {
  private static final Set<String> STEPS = Set.of("limit", "hours", DailyTimes.ID);

  /** A lasting rule takes this part off the weekly error. */
  private static final double CLEAR = 0.4;

  /** A limit that was changed lasts if its last level has held for so long. */
  private static final long STEADY = 8 * Durations.WEEK;

  /** The jobs that still wait on the last arrival mostly start within this time. */
  private static final long TAIL = 3 * Durations.DAY;

  private Lapsing() {}

  static Model ofDoubtful(History history, RuleSearch search) {
    return of(
        history,
        search.model,
        rule -> {
          List<Long> changes =
              rule.premises().stream()
                  .map(step -> Premises.text(step, "from"))
                  .filter(date -> !date.isEmpty())
                  .map(date -> history.jobs.instant(date, 0))
                  .toList();
          return search.share(rule) < CLEAR
              || changes.size() > 1
              || changes.stream().anyMatch(time -> time > history.lastArrival - STEADY);
        });
  }

  static Model of(History history, Model model, Predicate<Rule> lapses) {
    long end = Math.min(history.span.to(), history.lastArrival + TAIL);
    UnaryOperator<PluginConfig> ended =
        step ->
            STEPS.contains(step.id())
                    && history.jobs.instant(Premises.text(step, "until"), Long.MAX_VALUE) > end
                ? step.with("until", history.date(end))
                : step;
    return new Model(
        model.machine(),
        model.policy(),
        model.rules().stream()
            .map(rule -> lapses.test(rule) ? rule.withEach(ended) : rule)
            .toList());
  }
}
