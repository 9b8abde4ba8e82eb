package org.schedwright.questions.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.analysis.Explainer;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/** A reply to the user of one job. */
public final class WhyItWaited extends AbstractPlugin implements Question {
  private static final Setting<String> JOB =
      Setting.text("job", "Job", "")
          .naming(Naming.like(JobFields.ID))
          .help("Its id in the log. By default the one that waited longest.");
  private static final Metric WAIT =
      new Metric(
          "wait",
          "Wait",
          Unit.DURATION,
          Metric.Better.LOWER,
          "From joining the queue to starting, or so far.");
  private static final Metric MAIN_CAUSE =
      new Metric(
          "mainCauseShare",
          "By its main cause",
          Unit.FRACTION,
          Metric.Better.NEITHER,
          "The part of the wait that the longest cause took.");

  /** Smaller parts of a wait are not named. */
  private static final double WORTH_NAMING = 0.05;

  /** A forecast of one job needs fewer futures than one of a whole queue. */
  private static final String FUTURES = "20";

  public WhyItWaited() {
    super(
        "why",
        "Why did this job wait?",
        "A paragraph to paste into a reply, from the record.",
        JOB);
  }

  @Override
  public int listPosition() {
    return 6;
  }

  @Override
  public Topic topic() {
    return Topic.JOBS;
  }

  @Override
  public boolean needsCalibration() {
    return false;
  }

  private static ScenarioResult source(Inquiry inquiry) {
    return inquiry
        .record()
        .filter(record -> record.schedule().attachment(Explainer.class).isPresent())
        .orElseGet(inquiry::today);
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    ScenarioResult source = source(inquiry);
    return Arrays.stream(source.index().started())
        .filter(row -> row < source.jobs().size())
        .boxed()
        .max(Comparator.comparingLong(source.attempts()::waited))
        .map(job -> Map.of(JOB.key(), source.jobs().id(job)));
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    ScenarioResult source = source(inquiry);
    JobTable jobs = source.jobs();
    String id = inputs.get(JOB).strip();
    int job =
        IntStream.range(0, jobs.size())
            .filter(row -> jobs.id(row).equals(id))
            .max()
            .orElseThrow(() -> new InputException("The log has no job \"" + id + "\"."));
    Attempts attempts = source.attempts();
    boolean started = attempts.started(job);
    boolean queued = started || source.schedule().recorded() && wasQueuedOnly(jobs, job);
    boolean waits =
        !started
            && source.schedule().recorded()
            && jobs.texts(JobFields.STATE).get(job).equals(JobFields.PENDING);
    List<WaitReason.Timed> reasons =
        queued ? WaitReason.of(Explainer.of(source).story(job, inquiry.progress())) : List.of();
    Answer.Lead lead = Answer.Lead.toJob("Why", source.index().key(job));
    Answer answer =
        reasons.isEmpty()
            ? unwaited(source, job, waits, lead)
            : explained(source, job, reasons, waits, lead);
    if (waits) {
      return withForecast(inquiry, answer, id);
    }
    return started && !reasons.isEmpty() ? answer.and(advice(inquiry, source, job), lead) : answer;
  }

  private static boolean wasQueuedOnly(JobTable jobs, int job) {
    return jobs.longs(JobFields.START).isMissing(job)
        && !jobs.arrivals().isMissing(job)
        && jobs.longs(JobFields.CORES).get(job) > 0;
  }

  private static Answer unwaited(ScenarioResult source, int job, boolean waits, Answer.Lead lead) {
    String who = "Job " + source.jobs().id(job);
    String fate =
        waits ? " has only just joined the queue, or is not yet eligible." : " never started.";
    boolean started = source.attempts().started(job);
    return Answer.of(
            who
                + (started
                    ? " started as soon as it was eligible, at "
                        + source.jobs().clock().format(source.attempts().start()[job])
                        + "."
                    : fate),
            lead)
        .trusted(Trust.SIZE)
        .figure(KeyFigure.of(WAIT, 0))
        .and(
            started || source.schedule().recorded()
                ? ""
                : Words.sentence(source.attempts().fate()[job].reason()));
  }

  private static Answer explained(
      ScenarioResult source,
      int job,
      List<WaitReason.Timed> reasons,
      boolean waits,
      Answer.Lead lead) {
    JobTable jobs = source.jobs();
    long waited = reasons.stream().mapToLong(WaitReason.Timed::time).sum();
    WaitReason.Timed main = reasons.get(0);
    String time = Durations.format(waited);
    String ended =
        source.attempts().started(job) ? " waited " + time : " left the queue after " + time;
    String fact = "Job " + jobs.id(job) + (waits ? " has waited " + time + " so far" : ended);
    String headline =
        fact
            + (main.time() == waited ? ", because " : ", mostly because ")
            + main.reason().brief()
            + ".";
    Answer answer =
        Answer.of(
                main.reason().known()
                    ? Wording.headline(headline, fact + ".")
                    : fact + ", and the log does not say why.",
                lead)
            .trusted(main.reason().known() ? Judge.trustIn(source) : Trust.NONE)
            .figure(KeyFigure.of(WAIT, waited))
            .figure(KeyFigure.of(MAIN_CAUSE, (double) main.time() / waited))
            .and(
                "Your job ("
                    + shape(jobs, job)
                    + ") joined the queue at "
                    + jobs.clock().format(source.attempts().arrival()[job])
                    + ".",
                lead);
    for (WaitReason.Timed one :
        reasons.stream()
            .filter(timed -> timed == main || timed.time() >= WORTH_NAMING * waited)
            .limit(3)
            .toList()) {
      answer = answer.and("For " + Durations.format(one.time()) + ", " + one.reason().full() + ".");
    }
    DataTable bars = table(jobs.id(job), reasons, WaitReason::brief);
    return answer
        .chart(
            "The job's wait, by what it was waiting for.", () -> Figures.bars(bars.head(8), "", 0))
        .table(table(jobs.id(job), reasons, WaitReason::full))
        .caveat(
            source.schedule().recorded()
                ? ""
                : "The job's wait is that in “" + source.name() + "”, and not a recorded one.");
  }

  private static Answer withForecast(Inquiry inquiry, Answer answer, String id) {
    return inquiry
        .ask("forecast", Map.of("job", id, "futures", FUTURES))
        .map(
            forecast -> {
              Answer told =
                  answer.and(forecast.headline(), forecast.lead()).caveats(forecast.caveats());
              told =
                  forecast.figures().stream().reduce(told, Answer::figure, (one, other) -> other);
              return forecast.grounds().stream()
                  .reduce(told, Answer::because, (one, other) -> other);
            })
        .orElse(answer);
  }

  private static String shape(JobTable jobs, int job) {
    long gpus = jobs.longs(JobFields.GPUS).get(job);
    LongColumn limits = jobs.longs(JobFields.LIMIT);
    return Unit.count(Math.max(0, jobs.longs(JobFields.CORES).get(job)), "core")
        + (gpus > 0 ? ", " + Unit.count(gpus, "GPU") : "")
        + (limits.isMissing(job) ? "" : ", a limit of " + Durations.format(limits.get(job)));
  }

  private static String advice(Inquiry inquiry, ScenarioResult source, int job) {
    if (!SiteSettings.isCluster(inquiry)) {
      return "";
    }
    long waited = source.attempts().waited(job);
    List<Sooner.Idea> ideas = new Sooner(inquiry, source, job).tried();
    String useful =
        ideas.stream()
            .filter(idea -> idea.saved() >= Math.max(Durations.SECOND, WORTH_NAMING * waited))
            .limit(2)
            .map(
                idea ->
                    "about "
                        + Wording.about(Math.min(idea.saved(), waited), Unit.DURATION)
                        + " sooner "
                        + idea.how())
            .collect(Collectors.joining(", or "));
    if (!useful.isEmpty()) {
      return "In a replay from that moment, it starts " + useful + ".";
    }
    return ideas.isEmpty()
        ? ""
        : "In a replay from that moment, it starts no sooner "
            + ideas.stream().map(Sooner.Idea::how).collect(Collectors.joining(", or "))
            + ".";
  }

  private static DataTable table(
      String id, List<WaitReason.Timed> reasons, Function<WaitReason, String> label) {
    return new TableOf<>(reasons)
        .text(
            new Field("cause", "Cause", Unit.TEXT, "What it was waiting for."),
            one -> label.apply(one.reason()))
        .number(new Field("time", "Time", Unit.DURATION, "For how long."), WaitReason.Timed::time)
        .build("Why job " + id + " waited", LogClock.UNDATED);
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "No job in the log has started.";
  }
}
