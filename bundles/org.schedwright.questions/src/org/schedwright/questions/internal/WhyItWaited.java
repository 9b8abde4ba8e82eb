package org.schedwright.questions.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Explainer;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.charts.Figures;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.WaitStory;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;

/** A paragraph for the user of one job. */
public final class WhyItWaited extends AbstractPlugin implements Question {
  private static final Setting<String> JOB =
      Setting.text("job", "Job", "")
          .naming(Naming.like(JobFields.ID))
          .help("Its id in the log. By default the one that waited longest.");
  private static final Pattern CEILING = Pattern.compile("at most (.+) for (.+)");

  /** Smaller parts of a wait are not named. */
  private static final double WORTH_NAMING = 0.05;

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
    var lead = new Answer.Lead("Why", Change.NONE, OptionalLong.of(source.index().key(job)));
    String who = "Your job " + id + " (" + shape(jobs, job) + ")";
    if (!attempts.started(job) || attempts.waited(job) == 0) {
      return Answer.of(
          who
              + (attempts.started(job)
                  ? " started as soon as it was eligible, at "
                      + jobs.clock().format(attempts.start()[job])
                  : " has not started in this log: " + attempts.fate()[job].reason())
              + ".",
          lead);
    }
    Map<String, Long> times = new HashMap<>();
    Explainer.of(source)
        .story(job, inquiry.progress())
        .episodes()
        .forEach(
            episode ->
                times.merge(
                    reason(episode, source, job), episode.to() - episode.from(), Long::sum));
    DataTable table = table(id, times, UnaryOperator.identity());
    // A bar has room for the first clause only.
    DataTable bars = table(id, times, reason -> reason.replaceFirst(", (or|and) .*", ""));
    return Answer.of(
            who
                + " joined the queue at "
                + jobs.clock().format(attempts.arrival()[job])
                + " and waited "
                + Durations.format(attempts.waited(job))
                + ".",
            lead)
        .and(causes(table, attempts.waited(job)), lead)
        .and(advice(inquiry, source, job), lead)
        .chart(
            "The job's wait, by what it was waiting for.", () -> Figures.bars(bars.head(8), "", 0))
        .table(table)
        .caveat(
            source.schedule().recorded()
                ? ""
                : "The job's wait is that in “" + source.name() + "”, and not a recorded one.");
  }

  private static String shape(JobTable jobs, int job) {
    long gpus = jobs.longs(JobFields.GPUS).get(job);
    LongColumn limits = jobs.longs(JobFields.LIMIT);
    return Unit.count(Math.max(0, jobs.longs(JobFields.CORES).get(job)), "core")
        + (gpus > 0 ? ", " + Unit.count(gpus, "GPU") : "")
        + (limits.isMissing(job) ? "" : ", a limit of " + Durations.format(limits.get(job)));
  }

  private static String reason(WaitStory.Episode episode, ScenarioResult source, int job) {
    String detail = episode.detail().isEmpty() ? "" : " (" + episode.detail() + ")";
    return switch (episode.cause()) {
      case LIMIT -> limit(episode.detail(), source, job);
      case RESOURCES ->
          source.schedule().recorded() && !detail.isEmpty()
              ? episode.detail()
              : "other jobs held what it needed" + detail;
      case PRIORITY, GAP -> "the free room was kept for jobs ahead of it";
      case RESERVATION -> "its nodes were reserved for others" + detail;
      case OUTAGE -> "its nodes were out of service" + detail;
      case CYCLE -> "the scheduler had not yet looked at it";
      case FOLLOWING -> "it followed another of your jobs" + detail;
      case UNEXPLAINED -> "there was room, and the log does not say why it did not start";
      default -> episode.cause().field().help().replaceFirst("^It", "it").replaceFirst("\\.$", "");
    };
  }

  private static String limit(String detail, ScenarioResult source, int job) {
    Matcher ceiling = CEILING.matcher(detail);
    if (ceiling.matches()) {
      String used =
          ceiling.group(1).contains("job")
              ? " were in use"
              : " were in use, or so many that this job would have gone over";
      return ceiling.group(2).equals("each user")
          ? "your " + ceiling.group(1) + used + " (the limit for each user)"
          : "the " + ceiling.group(1) + " allowed for " + ceiling.group(2) + used;
    }
    Limits own =
        source
            .schedule()
            .use()
            .machine()
            .qos(source.jobs().texts(JobFields.QOS).get(job))
            .perUser();
    String values =
        Stream.of(
                Map.entry("GPU", own.gpus()),
                Map.entry("core", own.cores()),
                Map.entry("job", own.jobs()))
            .filter(most -> most.getValue() > 0)
            .map(most -> Unit.count(most.getValue(), most.getKey()))
            .collect(Collectors.joining(", "));
    return detail.startsWith("outside")
        ? "it was outside the hours in which such jobs start"
        : "it was held by the "
            + (detail.contains("limit") ? detail : "limit " + detail).strip()
            + (detail.endsWith("QOS per user") && !values.isEmpty() ? " (" + values + ")" : "");
  }

  private static String advice(Inquiry inquiry, ScenarioResult source, int job) {
    if (!Sites.has(inquiry, "platform.cores")) {
      return "";
    }
    List<Sooner.Idea> ideas = new Sooner(inquiry, source, job).tried();
    String useful =
        ideas.stream()
            .filter(
                idea ->
                    idea.saved()
                        >= Math.max(Durations.SECOND, WORTH_NAMING * source.attempts().waited(job)))
            .limit(2)
            .map(
                idea ->
                    "about "
                        + Durations.format(Math.min(idea.saved(), source.attempts().waited(job)))
                        + " sooner with "
                        + idea.name())
            .collect(Collectors.joining(", or "));
    if (!useful.isEmpty()) {
      return "In a replay from that moment, it starts "
          + useful.replace("with going", "by going")
          + ".";
    }
    return ideas.isEmpty()
        ? ""
        : "In a replay from that moment, none of these starts it much sooner: "
            + ideas.stream().map(Sooner.Idea::name).collect(Collectors.joining(", "))
            + ".";
  }

  /** The longest first. */
  private static DataTable table(String id, Map<String, Long> times, UnaryOperator<String> label) {
    List<String> reasons =
        times.keySet().stream()
            .sorted(
                Comparator.comparing((String reason) -> -times.getOrDefault(reason, 0L))
                    .thenComparing(reason -> reason))
            .toList();
    return new TableOf<>(reasons)
        .text(new Field("cause", "Cause", Unit.TEXT, "What it was waiting for."), label::apply)
        .number(
            new Field("time", "Time", Unit.DURATION, "For how long."),
            reason -> times.getOrDefault(reason, 0L))
        .build("Why job " + id + " waited", LogClock.UNDATED);
  }

  private static String causes(DataTable table, long waited) {
    Column time = table.column("time");
    return table.size() == 0
        ? ""
        : IntStream.range(0, table.size())
            .filter(row -> row == 0 || time.number(row) >= WORTH_NAMING * waited)
            .limit(3)
            .mapToObj(
                row ->
                    "or "
                        + time.format(row, table.clock())
                        + ", "
                        + table.column("cause").format(row, table.clock()))
            .collect(Collectors.joining("; f", "F", "."));
  }

  @Override
  public String misfit(Inquiry inquiry) {
    return "No job in the log has started.";
  }
}
