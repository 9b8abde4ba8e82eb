package org.schedwright.forecast.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.schedwright.forecast.internal.errors.ErrorCorrection;
import org.schedwright.forecast.internal.errors.Forecaster;
import org.schedwright.forecast.internal.futures.ForecastSite;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.forecast.internal.listing.Listing;
import org.schedwright.forecast.internal.listing.ListingText;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Step;
import org.schedwright.study.Scenario;
import org.schedwright.study.Study;
import org.schedwright.traces.Log;

/**
 * A site at the moment of a forecast, from a study.
 *
 * @param remarks what the reader must know
 */
public record Situation(ForecastSite model, long now, List<String> remarks) {
  /**
   * The moment is a date, a time after the first submission, or empty for the last event. The path
   * of a listing may be empty too.
   */
  public static Situation of(
      Plugins plugins,
      Study study,
      Scenario scenario,
      String moment,
      String listing,
      Progress progress) {
    Log log = study.log(progress);
    Past past = Past.of(log.jobs());
    long now =
        Durations.floorToSecond(
            log.jobs()
                .instant(
                    moment.replaceFirst("(?<=\\d)T(?=\\d)", " "),
                    Durations.ceilToSecond(past.lastEvent())));
    if (now < past.first()) {
      throw new InputException(
          "The log begins at " + log.jobs().clock().format(past.first()) + ", after that moment.");
    }
    List<String> remarks = new ArrayList<>();
    if (!listing.isEmpty()) {
      var queue = new Listing(plugins, Path.of(listing), log.jobs(), now);
      remarks.addAll(queue.remarks());
      past = new Past(queue.jobs());
      now = moment.isEmpty() ? Math.max(now, Durations.ceilToSecond(past.lastEvent())) : now;
    }
    if (now > past.lastEvent() + Durations.MINUTE) {
      remarks.add(
          "The log ends at "
              + log.jobs().clock().format(past.lastEvent())
              + ". We take nothing to have changed since.");
    }
    Machine machine = scenario.machine(progress);
    PolicyConfig policy =
        scenario
            .policy()
            .orElseThrow(() -> new InputException("A forecast needs a scenario with a policy."));
    if (policy.steps().stream()
        .anyMatch(step -> plugins.get(Step.class, step.id()).stage() == Step.Stage.BROKER)) {
      throw new InputException(
          "A forecast is for one cluster, and this policy has a grid's broker.");
    }
    return new Situation(
        ForecastSite.of(
            plugins,
            past,
            machine,
            policy,
            study.isSizeGuessed() && machine.cores() == log.cores(),
            now,
            progress),
        now,
        List.copyOf(remarks));
  }

  /** The listing that was collected with the log, or nothing. */
  static String listingOf(Study study) {
    return study.inputs().stream()
        .limit(ListingText.isListing(study.log(Progress.NONE)) ? 0 : 1)
        .map(log -> log.resolveSibling("queue.squeue"))
        .filter(Files::isRegularFile)
        .map(Path::toString)
        .findFirst()
        .orElse("");
  }

  public ErrorCorrection correction(Progress progress) {
    return new Forecaster(model).correction(now, Parallel.cores(), progress);
  }

  /** With the whole machine closed for a time. */
  Situation withStop(String from, long length) {
    return new Situation(model.withStop(stop(from, length)), now, remarks);
  }

  /** From a date, or a time from now. */
  private Span stop(String from, long length) {
    long start =
        from.matches("(?i)\\s*(\\d{4}-|day ).*")
            ? model.past().jobs.clock().parse(from.strip().replace('T', ' '))
            : now + Durations.parse(from);
    if (start + length <= now) {
      throw new InputException(
          "The stop is over by "
              + model.past().jobs.clock().format(now)
              + ". Give a later date, or a time from now such as 1 d.");
    }
    return new Span(Durations.floorToSecond(start), Durations.floorToSecond(start + length));
  }
}
