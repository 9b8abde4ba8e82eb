package org.schedwright.learning.internal.search;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.schedwright.learning.internal.audit.Carry;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.plugin.Plugins;

/**
 * What has been learned of a site.
 *
 * @param gains by each rule's key, how much higher the weekly error is without it
 * @param backtest empty if the log is too short for one, or the given site is exact
 */
public record Lesson(
    Map<String, Double> gains,
    Carry carry,
    Fit learned,
    Fit calibrated,
    Optional<Fit> unchained,
    Optional<Slowdown> slowdown,
    Outlook outlook,
    Optional<LastQuarter> backtest) {
  private static final long QUARTER = 13 * Durations.WEEK;

  /** The part of the replays that goes to the earlier weeks. */
  private static final double EARLIER = 0.4;

  private static final int FEWEST_JOBS = 200;

  /** Why the log cannot be learned from, if it cannot. */
  public static Optional<String> obstacle(History history) {
    if (history.byStart.length == 0) {
      return Optional.of(
          "This log does not record when its jobs started, so there is nothing to learn from.");
    }
    if (history.byStart.length < FEWEST_JOBS || history.length() < 13 * Durations.DAY) {
      return Optional.of(
          "This log is too short to learn from. That takes two weeks and "
              + FEWEST_JOBS
              + " jobs that ran.");
    }
    return history.totalWait == 0
        ? Optional.of("By this log no job ever waited, so there is nothing to learn from.")
        : Optional.empty();
  }

  /**
   * With its own policy, the site's order and backfilling are known. The earlier weeks are learned
   * first and judged on the last, and then give the search of the whole log its leads.
   */
  public static Lesson of(
      Plugins plugins,
      History history,
      Model given,
      boolean ownPolicy,
      Predicate<Fit> isEnough,
      Progress progress) {
    var replays =
        new Replays(
            plugins,
            history,
            1 - EARLIER / 2,
            part -> progress.report(part == 0 ? 0 : EARLIER + (1 - EARLIER) * part));
    var search = new RuleSearch(history, replays, given, ownPolicy);
    if (search.isExact() || isEnough.test(search.fit)) {
      return new Lesson(
          Map.of(),
          Carry.NONE,
          search.fit,
          search.fit,
          Optional.empty(),
          Optional.empty(),
          Outlook.plain(given),
          Optional.empty());
    }
    long length =
        Math.min(QUARTER, Math.round(history.length() / 3.0 / Durations.WEEK) * Durations.WEEK);
    var last =
        new Span(
            history.lastArrival + Durations.SECOND - length,
            history.lastArrival + Durations.SECOND);
    History earlier = history.within(new Span(last.from() - 2 * QUARTER, last.from()));
    Optional<RuleSearch> first =
        obstacle(earlier).isPresent()
            ? Optional.empty()
            : Optional.of(
                new RuleSearch(
                    earlier,
                    new Replays(plugins, earlier, EARLIER, part -> progress.report(EARLIER * part)),
                    given,
                    ownPolicy));
    first.ifPresent(one -> one.run(Optional.empty()));
    Optional<LastQuarter> backtest =
        first
            .map(one -> LastQuarter.of(plugins, history, earlier, one, last, replays.progress()))
            .filter(test -> test.recorded() > 0 && Double.isFinite(test.said() + test.plain()));
    search.run(first);
    return completed(plugins, history, replays, search, backtest);
  }

  private static Lesson completed(
      Plugins plugins,
      History history,
      Replays replays,
      RuleSearch search,
      Optional<LastQuarter> backtest) {
    Outlook outlook = Outlook.of(plugins, history, search, replays.progress());
    Model model = outlook.model();
    Fit fit = model.equals(search.model) ? search.fit : replays.whole(model);
    var holds = new Lazy<>(() -> new Holding(history, replays, model, fit));
    var slowdown = new Lazy<>(() -> Slowdown.of(plugins, history, replays, model, fit));
    var unchained =
        new Lazy<>(
            () ->
                model.rules().stream()
                    .filter(rule -> rule.kind().equals("chain"))
                    .findFirst()
                    .map(model::without)
                    .map(replays::whole));
    List<Lazy<?>> rest = List.of(holds, slowdown, unchained);
    Parallel.run(rest.size(), Parallel.cores(), i -> rest.get(i).get());
    return new Lesson(
        search.gains,
        holds.get().carry,
        fit,
        holds.get().fit,
        unchained.get(),
        slowdown.get(),
        outlook,
        backtest);
  }

  public Model model() {
    return outlook.model();
  }

  /** True if the site as it is given needs nothing. */
  public boolean isEmpty() {
    return model().rules().isEmpty() && carry.isNone();
  }
}
