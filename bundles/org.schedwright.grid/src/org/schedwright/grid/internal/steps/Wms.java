package org.schedwright.grid.internal.steps;

import java.util.List;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;

/**
 * A broker after gLite's Workload Management System. The times are ours, and the counts and periods
 * those of a standard installation.
 */
public final class Wms extends AbstractPlugin implements BrokerStep {
  static final Setting<Long> SUBMIT =
      time("submit", "Submission time", 2500, 30 * Durations.SECOND)
          .help("To take in one request, besides its sandbox.");
  static final Setting<Integer> SUBMITTERS = workers("submitters", "Submission workers", 4);
  static final Setting<Long> MATCH =
      time("match", "Matchmaking time", 10 * Durations.SECOND, Durations.MINUTE)
          .help("To match one job, or one collection.");
  static final Setting<Integer> MATCHERS = workers("matchers", "Matchmaking workers", 5);
  static final Setting<Long> TRANSFER =
      time("transfer", "Handover time", Durations.MINUTE, 10 * Durations.MINUTE)
          .help("From the match to the site's queue, besides the sandbox.");
  static final Setting<Long> CLEAR =
      time("clear", "Time to clear", Durations.MINUTE, Durations.HOUR)
          .help("From a job's end until its output has been fetched.");
  static final Setting<String> TIMES =
      Setting.choice("times", "Times are", List.of("exponential", "constant"))
          .help("Whether the times above are means or exact.");
  static final Setting<Double> SANDBOX =
      Setting.number("sandbox", "Input sandbox", 1, 0, 1e6)
          .usually(0, 100)
          .unit("MB")
          .help("It is uploaded once for each request, and passed on to the site for each job.");
  static final Setting<Double> UPLOAD =
      Setting.number("upload", "Upload speed", 2, 0.001, 1e6)
          .usually(0.1, 20)
          .unit("MB/s")
          .help("From the user to the WMS.");
  static final Setting<Integer> COLLECTION =
      Setting.integer("collection", "Collections of", 1, 1, 1_000_000)
          .usually(1, 500)
          .unit("jobs")
          .help(
              "So many jobs that an array or user submits at once share a request, a sandbox and a match. 1 is single jobs.");
  static final Setting<Long> PER_JOB =
      time("perJob", "Per job in a collection", 250, 2 * Durations.SECOND)
          .help("What each job after the first adds to the submission.");
  static final Setting<Long> RETRY =
      Setting.duration(
              "retry", "Retry a match after", 5 * Durations.MINUTE, Durations.SECOND, Durations.DAY)
          .usually(Durations.MINUTE, Durations.HOUR)
          .help("A job that no site suits waits this long in the task queue.");
  static final Setting<Long> EXPIRY =
      Setting.duration(
              "expiry", "Give up matching after", 2 * Durations.HOUR, 0, 100 * Durations.DAY)
          .usually(0, Durations.DAY)
          .help("A job that has found no site by then is aborted.");
  static final Setting<Double> SHALLOW =
      chance("shallow", "Failures before the start")
          .help("Of the attempts, on their way to the site.");
  static final Setting<Double> DEEP =
      chance("deep", "Failures while running")
          .help("Of the attempts that start, at a random point of their run.");
  static final Setting<Integer> SHALLOW_RETRIES =
      Setting.integer("shallowRetries", "Shallow retries", 3, -1, 10)
          .help("After a failure before the program began. At −1, every retry is deep.");
  static final Setting<Integer> DEEP_RETRIES =
      Setting.integer("deepRetries", "Deep retries", 3, 0, 10)
          .help("After a later failure. Each gives the shallow retries back.");
  static final Setting<Long> PROXY =
      Setting.duration(
              "proxy", "Proxy lifetime", 12 * Durations.HOUR, Durations.SECOND, Durations.MAX)
          .usually(Durations.HOUR, Durations.WEEK)
          .help("Unless it is renewed, a job that has not ended by then is aborted.");
  static final Setting<Boolean> RENEWED =
      Setting.flag("renewed", "Proxy is renewed", true).help("As by MyProxy.");

  public Wms() {
    super(
        "wms",
        "Broker: gLite WMS",
        "Takes in and matches jobs with a few workers, and resubmits those that fail. Among the sites that the steps below leave, it draws one.",
        SUBMIT,
        SUBMITTERS,
        MATCH,
        MATCHERS,
        TRANSFER,
        CLEAR,
        TIMES,
        SANDBOX,
        UPLOAD,
        COLLECTION,
        PER_JOB,
        RETRY,
        EXPIRY,
        SHALLOW,
        DEEP,
        SHALLOW_RETRIES,
        DEEP_RETRIES,
        PROXY,
        RENEWED);
  }

  private static Setting<Long> time(String key, String label, long byDefault, long usually) {
    return Setting.duration(key, label, byDefault, 0, 100 * Durations.DAY).usually(0, usually);
  }

  private static Setting<Integer> workers(String key, String label, int byDefault) {
    return Setting.integer(key, label, byDefault, 1, 100_000)
        .usually(1, 40)
        .help("Further requests wait their turn.");
  }

  private static Setting<Double> chance(String key, String label) {
    return Setting.number(key, label, 0, 0, 100).usually(0, 50).unit("%");
  }

  @Override
  public Stage stage() {
    return Stage.BROKER;
  }

  @Override
  public void installIn(Broker broker, Settings settings) {
    broker.open(job -> true, route -> new WorkloadManager(broker, route, settings));
  }
}
