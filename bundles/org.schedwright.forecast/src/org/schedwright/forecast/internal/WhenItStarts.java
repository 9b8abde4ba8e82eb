package org.schedwright.forecast.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.forecast.internal.errors.Band;
import org.schedwright.forecast.internal.errors.ErrorCorrection;
import org.schedwright.forecast.internal.futures.Estimators;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.forecast.internal.listing.ListingText;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/** When the waiting jobs will start, when the queue will be drained, and what a stop does. */
public final class WhenItStarts extends AbstractPlugin implements Question {
  static final Setting<String> NOW =
      Setting.text("now", "Now", "")
          .as(Setting.Form.DATE)
          .naming(Naming.NONE)
          .help("A date within the log. Empty is its last event.");
  static final Setting<String> QUEUE =
      Setting.text("queue", "Output of squeue", "")
          .naming(ListingText::disguised)
          .orFile()
          .help("A file, as text or JSON, that adds priorities, reasons and dependencies.");
  static final Setting<Integer> FUTURES =
      Setting.integer("futures", "Futures", 100, 1, 10_000)
          .usually(10, 400)
          .help("How many are replayed.");
  static final Setting<Long> LENGTH =
      Setting.duration(
              "stopLength",
              "Length of the stop",
              8 * Durations.HOUR,
              Durations.SECOND,
              Durations.MAX)
          .usually(Durations.HOUR, 2 * Durations.DAY)
          .help("How long the whole machine is closed.");
  private static final Setting<String> JOB =
      Setting.text("job", "Job", "")
          .naming(Naming.like(JobFields.ID))
          .help("Its id. Empty is the whole queue.");
  private static final Setting<String> STOP =
      Setting.text("stop", "A stop from", "")
          .as(Setting.Form.DATE)
          .naming(Naming.NONE)
          .help("A date, or a time from now such as 1 d. Empty is none.");

  private static final Metric WAITING =
      new Metric(
          "waitingJobs",
          "Waiting jobs",
          Unit.COUNT,
          Metric.Better.NEITHER,
          "Those in the queue now, held or not.");
  private static final Metric MEDIAN_START =
      new Metric(
          "halfStartWithin",
          "Half start within",
          Unit.DURATION,
          Metric.Better.LOWER,
          "The start of the middle job, with its 80% interval.");
  private static final Metric LAST_START =
      new Metric(
          "lastStartsIn",
          "The last starts in",
          Unit.DURATION,
          Metric.Better.LOWER,
          "With its 80% interval.");

  public WhenItStarts() {
    super(
        "forecast",
        "When will my job start?",
        "Each waiting job's start with its 80% interval, and why not sooner.",
        JOB,
        STOP,
        LENGTH,
        NOW,
        QUEUE,
        FUTURES);
  }

  @Override
  public int listPosition() {
    return 20;
  }

  @Override
  public Topic topic() {
    return Topic.JOBS;
  }

  @Override
  public boolean needsCalibration() {
    return false;
  }

  /** The listing that was collected with the log, if there is one. */
  static Optional<Map<String, String>> moment(Inquiry inquiry) {
    JobTable jobs = inquiry.study().log(inquiry.progress()).jobs();
    if (!jobs.has(JobFields.START) || inquiry.scenario().value("platform.cores").isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(Map.of(QUEUE.key(), Situation.listingOf(inquiry.study())));
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return moment(inquiry);
  }

  static Situation situation(Inquiry inquiry, Settings inputs) {
    return Situation.of(
        inquiry.plugins(),
        inquiry.study(),
        inquiry.scenario(),
        inputs.get(NOW),
        inputs.get(QUEUE),
        inquiry.progress());
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    Situation site = situation(inquiry, inputs);
    ErrorCorrection correction = site.correction(inquiry.progress());
    var plain =
        new Forecast(site.model(), site.now(), inputs.get(FUTURES), correction, inquiry.progress());
    Forecast forecast =
        inputs.get(STOP).isBlank()
            ? plain
            : new Forecast(
                site.withStop(inputs.get(STOP), inputs.get(LENGTH)).model(),
                site.now(),
                inputs.get(FUTURES),
                correction,
                inquiry.progress());
    List<Forecast.Entry> chosen =
        inputs.get(JOB).isBlank() ? List.of() : forecast.find(inputs.get(JOB).strip());
    Answer answer =
        (chosen.isEmpty() ? ofQueue(forecast) : ofJob(forecast, chosen.get(0)))
            .trusted(forecast.vouched())
            .and(forecast == plain ? "" : forecast.against(plain))
            .and(forecast.entries().isEmpty() ? whenBusy(forecast.past()) : "")
            .because(forecast.trust())
            .table(forecast.table(forecast.entries()))
            .table(
                forecast
                    .backtest()
                    .table(forecast.past(), Estimators.bounds(inquiry.plugins(), forecast.past())))
            .offering(
                new Answer.Download("Page to Publish", "html", () -> QueuePage.of(forecast, false)))
            .offering(
                new Answer.Download(
                    "Page with Users' Names", "html", () -> QueuePage.of(forecast, true)));
    return (forecast.dated().isEmpty()
            ? answer
            : answer.chart(
                "Running jobs until their expected end, and each waiting job's start with its 80% interval.",
                () -> Timeline.of(forecast, chosen)))
        .caveats(site.remarks());
  }

  private static Answer ofQueue(Forecast forecast) {
    List<Forecast.Entry> dated = forecast.dated();
    Answer.Lead lead = Answer.Lead.to(ForecastCharts.VIEW);
    KeyFigure waiting = KeyFigure.of(WAITING, forecast.entries().size());
    if (dated.isEmpty()) {
      return Answer.of("At " + forecast.date(0) + ", no job is waiting to start.", lead)
          .figure(waiting)
          .and(forecast.summary());
    }
    Band middle = dated.get(dated.size() / 2).band();
    String last = "within about " + Wording.about(forecast.drained().median(), Unit.DURATION) + ".";
    String headline =
        dated.size() == 1
            ? "The one waiting job should start " + last
            : "Half of the "
                + Unit.count(dated.size())
                + " waiting jobs should start within about "
                + Wording.about(middle.median(), Unit.DURATION)
                + ", and the last "
                + last;
    return Answer.of(headline, lead)
        .figure(waiting)
        .figure(middle.as(MEDIAN_START))
        .figure(forecast.drained().as(LAST_START))
        .and(forecast.summary());
  }

  private static Answer ofJob(Forecast forecast, Forecast.Entry entry) {
    String job = "Job " + forecast.past().jobs.id(entry.job());
    Answer.Lead lead = Answer.Lead.to(ForecastCharts.VIEW);
    if (!entry.isDated()) {
      return Answer.of(job + " gets no date: it is held, or can never run.", lead)
          .figure(KeyFigure.of(WAITING, forecast.entries().size()))
          .and(entry.reason());
    }
    return Answer.of(
            job
                + " should start in about "
                + Wording.about(entry.band().median(), Unit.DURATION)
                + ", at "
                + forecast.date(entry.band().median())
                + ".",
            lead)
        .figure(entry.band().as(Forecast.START))
        .and(entry.reason())
        .and(
            "By the time limits alone, it would start in "
                + Durations.format(entry.byRequests())
                + ".");
  }

  private static String whenBusy(Past past) {
    return "That is the log's last event, or the moment that you gave. The queue was long at "
        + past.jobs.clock().format(past.busiest())
        + ", which you can give as “"
        + NOW.label()
        + "”.";
  }

  @Override
  public String needs() {
    return "The log does not record when its jobs started.";
  }
}
