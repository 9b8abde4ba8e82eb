package org.schedwright.learning.internal.study;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Explainer;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.audit.Sightings;
import org.schedwright.learning.internal.audit.Walk;
import org.schedwright.learning.internal.rules.CeilingFinder;
import org.schedwright.learning.internal.rules.ChainFinder;
import org.schedwright.learning.internal.rules.Rule;
import org.schedwright.learning.internal.rules.StopFinder;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.result.WaitSplit;
import org.schedwright.model.result.WaitStory;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.simulator.Simulation;
import org.schedwright.study.Extension;
import org.schedwright.study.ScenarioForm;

/** Explains the waits of a log's own record, with no simulation. */
public final class RecordAudit implements Explainer {
  /** A ceiling that no replay has borne out must explain this part of all waiting. */
  private static final double EVIDENT = 0.02;

  /** Gives every record its audit. */
  public static final class Attaching extends AbstractPlugin implements Extension {
    private enum Always implements Setup {
      AUDIT;

      @Override
      public void prepare(Simulation run, JobTable log) {
        // A simulation explains itself.
      }

      @Override
      public Schedule annotate(Schedule record, Plugins plugins, long seed) {
        return record.with(new RecordAudit(record));
      }
    }

    public Attaching() {
      super("audit", "Audit of the record", "Splits each recorded wait by what the log shows.");
    }

    @Override
    public Setup read(ScenarioForm scenario) {
      return Always.AUDIT;
    }
  }

  /**
   * @param byRule by each rule's name, the seconds of each job's wait that it explains
   */
  record Findings(WaitSplit split, Map<String, int[]> byRule) {}

  private final Schedule record;
  private final Lazy<History> history;
  private Optional<Premises> premises = Optional.empty();
  private Optional<Findings> findings = Optional.empty();

  private RecordAudit(Schedule record) {
    this.record = record;
    history = new Lazy<>(() -> new History(record.jobs()));
  }

  /** A guess explains nothing. */
  private List<Rule> learned() {
    List<PartConfig> parts = record.use().machine().parts();
    return RulePart.in(parts).stream()
        .map(part -> RulePart.rule(part, parts))
        .filter(rule -> !rule.guess())
        .toList();
  }

  /** What was learned or, before that, what the log makes plain. */
  private synchronized Premises premises(Progress progress) {
    if (premises.isEmpty()) {
      Machine machine = record.use().machine();
      Premises known = Premises.of(machine).with(madeOf(learned().stream()));
      premises =
          Optional.of(
              FitPart.in(record).isPresent() || history.get().totalWait == 0
                  ? known
                  : evident(
                      known.with(
                          madeOf(
                              new StopFinder(history.get(), machine.cores())
                                  .rules(known).stream())),
                      progress));
    }
    return premises.get();
  }

  private static List<PluginConfig> madeOf(Stream<Rule> rules) {
    return rules.flatMap(rule -> rule.premises().stream()).toList();
  }

  private Premises evident(Premises known, Progress progress) {
    Sightings evidence = Sightings.of(history.get(), known, progress);
    Stream<Rule> best =
        new CeilingFinder(history.get(), evidence)
            .rules().stream()
                .filter(
                    rule ->
                        !rule.guess() && rule.evidence() >= EVIDENT && rule.premises().size() == 1)
                .sorted(Comparator.comparingDouble(rule -> -rule.evidence()))
                .limit(3);
    return known
        .with(madeOf(best))
        .with(madeOf(ChainFinder.rule(history.get(), known, evidence).stream()));
  }

  /** Where nothing else explains a wait, the reason that the log gives may. */
  private WaitCause refined(int job, WaitCause cause) {
    String reason =
        cause == WaitCause.UNEXPLAINED ? record.jobs().texts(JobFields.BLOCKER).get(job) : "";
    if (reason.isEmpty()) {
      return cause;
    }
    return Stream.of(
            Map.entry("(QOS|Assoc|Max|JobArray|Partition.*Limit|Licenses).*", WaitCause.LIMIT),
            Map.entry("Dependency", WaitCause.FOLLOWING),
            Map.entry("Reservation", WaitCause.RESERVATION),
            Map.entry("ReqNodeNotAvail.*|NodeDown|Partition(Down|Inactive)", WaitCause.OUTAGE))
        .filter(known -> reason.matches(known.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(cause);
  }

  /**
   * A deep queue is not looked at on every event, so a job may have arrived since the last look.
   */
  private static long from(Walk walk, int job) {
    return Math.max(walk.now, walk.history.arrival[job]);
  }

  private static long to(Walk walk, int job) {
    return Math.min(walk.until, walk.history.start[job]);
  }

  synchronized Findings findings(Progress progress) {
    if (findings.isEmpty()) {
      int size = record.jobs().size();
      Map<Object, String> names = new HashMap<>();
      learned()
          .forEach(
              rule ->
                  Stream.concat(Stream.of(rule.kind()), rule.premises().stream())
                      .forEach(ground -> names.putIfAbsent(ground, rule.key())));
      Map<WaitCause, int[]> seconds = new EnumMap<>(WaitCause.class);
      Map<String, int[]> byRule = new TreeMap<>();
      int[] last = new int[size];
      int[] rest =
          IntStream.range(0, size)
              .map(job -> (int) (history.get().waited(job) / Durations.SECOND))
              .toArray();
      new Walk(history.get(), premises(progress))
          .run(
              (walk, job, cause) -> {
                int time = (int) ((to(walk, job) - from(walk, job)) / Durations.SECOND);
                last[job] = refined(job, cause).ordinal();
                seconds
                        .computeIfAbsent(WaitCause.values()[last[job]], unseen -> new int[size])[
                        job] +=
                    time;
                rest[job] -= time;
                String rule = names.isEmpty() ? null : names.get(walk.ground(cause));
                if (rule != null) {
                  byRule.computeIfAbsent(rule, unseen -> new int[size])[job] += time;
                }
              },
              progress);
      // The time before a job's first look counts as that look found it.
      IntStream.range(0, size)
          .filter(job -> rest[job] > 0)
          .forEach(
              job ->
                  seconds
                          .computeIfAbsent(WaitCause.values()[last[job]], unseen -> new int[size])[
                          job] +=
                      rest[job]);
      findings = Optional.of(new Findings(new WaitSplit(seconds, Map.of()), byRule));
    }
    return findings.get();
  }

  @Override
  public WaitSplit split(Progress progress) {
    return findings(progress).split;
  }

  /** That of a job which has not started goes up to its leaving, or to the log's last event. */
  @Override
  public WaitStory story(int wanted, Progress progress) {
    History past =
        record.attempts().started(wanted) ? history.get() : new History(startedAtLast(wanted));
    Deque<WaitStory.Episode> episodes = new ArrayDeque<>();
    Map<Integer, Long> holding = new HashMap<>();
    Map<Integer, Long> ahead = new HashMap<>();
    new Walk(past, premises(progress))
        .run(
            (walk, job, found) -> {
              if (job == wanted && from(walk, job) < to(walk, job)) {
                prepend(episodes, episode(walk, job, found));
                Map<Integer, Long> others =
                    found == WaitCause.GAP || found == WaitCause.PRIORITY ? ahead : holding;
                walk.inTheWay(job, found)
                    .forEach(
                        other -> others.merge(other, to(walk, job) - from(walk, job), Long::sum));
              }
            },
            progress);
    long arrival = past.arrival[wanted];
    WaitStory.Episode first =
        episodes.isEmpty()
            ? new WaitStory.Episode(past.start[wanted], 0, WaitCause.RESOURCES, "")
            : episodes.getFirst();
    if (first.from() > arrival) {
      prepend(episodes, first.during(arrival, first.from()));
    }
    return new WaitStory(wanted, List.copyOf(episodes), holding, ahead);
  }

  private WaitStory.Episode episode(Walk walk, int job, WaitCause found) {
    WaitCause cause = refined(job, found);
    String detail =
        cause == found ? walk.detail(job, cause) : record.jobs().texts(JobFields.BLOCKER).get(job);
    return new WaitStory.Episode(from(walk, job), to(walk, job), cause, detail, walk.limit());
  }

  /** A walk knows only jobs that ran, so this one runs for a second when its known wait is over. */
  private JobTable startedAtLast(int job) {
    JobTable jobs = record.jobs();
    LongColumn starts = jobs.longs(JobFields.START);
    LongColumn runs = jobs.longs(JobFields.RUN);
    LongColumn left = jobs.longs(JobFields.END);
    long until =
        left.isMissing(job) ? Math.max(history.get().span.to(), jobs.lastSubmit()) : left.get(job);
    return jobs.with(
            LongColumn.of(
                JobFields.START, jobs.size(), row -> row == job ? until : starts.get(row)))
        .with(
            LongColumn.of(
                JobFields.RUN, jobs.size(), row -> row == job ? Durations.SECOND : runs.get(row)));
  }

  private static void prepend(Deque<WaitStory.Episode> episodes, WaitStory.Episode earlier) {
    boolean same = !episodes.isEmpty() && episodes.getFirst().hasCauseOf(earlier);
    episodes.addFirst(same ? earlier.during(earlier.from(), episodes.removeFirst().to()) : earlier);
  }
}
