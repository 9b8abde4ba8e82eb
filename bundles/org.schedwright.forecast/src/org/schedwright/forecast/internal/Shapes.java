package org.schedwright.forecast.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figures;
import org.schedwright.forecast.internal.errors.Band;
import org.schedwright.forecast.internal.errors.ErrorCorrection;
import org.schedwright.forecast.internal.errors.Forecaster;
import org.schedwright.forecast.internal.errors.Sample;
import org.schedwright.forecast.internal.futures.ForecastSite;
import org.schedwright.forecast.internal.futures.FutureWaits;
import org.schedwright.forecast.internal.futures.Moment;
import org.schedwright.forecast.internal.futures.Past;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.JobTableBuilder;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;

/**
 * When a job that has not been sent would start, and whether another shape of it would end sooner.
 */
public final class Shapes extends AbstractPlugin implements Question {
  private static final Setting<Integer> CORES =
      Setting.integer("cores", "Cores", 1, 1, 1_000_000_000).usually(1, 1024).help("In all.");
  private static final Setting<Integer> GPUS =
      Setting.integer("gpus", "GPUs", 0, 0, 1_000_000).usually(0, 16).help("In all.");
  private static final Setting<Long> LIMIT =
      Setting.duration("limit", "Time limit", Durations.HOUR, Durations.SECOND, Durations.MAX)
          .usually(Durations.HOUR, 2 * Durations.DAY)
          .help("The job is taken to need all of it.");
  private static final Setting<String> PARTITION =
      Setting.text("partition", "Partition", "")
          .as(Setting.Form.NAME)
          .naming(Naming.like(JobFields.PARTITION))
          .help("Empty is where such jobs went last.");
  private static final Setting<String> USER =
      Setting.text("user", "User", "")
          .as(Setting.Form.NAME)
          .naming(Naming.like(JobFields.USER))
          .help("Whose limits and fair share count. Empty is a newcomer.");
  private static final int FUTURES = 20;
  private static final String NEWCOMER = "(new)";

  private static final Metric SHAPES =
      new Metric(
          "shapes",
          "Shapes that can run",
          Unit.COUNT,
          Metric.Better.NEITHER,
          "Of those that were tried.");

  /** What a job asks for. */
  record Shape(String name, int cores, int gpus, long limit, String partition) {}

  private record Tried(Shape shape, Band start, String reason) {
    double end() {
      return start.median() + shape.limit;
    }
  }

  public Shapes() {
    super(
        "new-job",
        "When would a new job start?",
        "Its likely start, and which other shape of it would end soonest.",
        CORES,
        GPUS,
        LIMIT,
        PARTITION,
        USER,
        WhenItStarts.NOW,
        WhenItStarts.QUEUE);
  }

  @Override
  public int listPosition() {
    return 21;
  }

  @Override
  public Topic topic() {
    return Topic.JOBS;
  }

  @Override
  public boolean needsCalibration() {
    return false;
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return WhenItStarts.moment(inquiry)
        .map(inputs -> likeLongestWaiting(inquiry.study().log(inquiry.progress()).jobs(), inputs));
  }

  private static Map<String, String> likeLongestWaiting(JobTable log, Map<String, String> inputs) {
    Past past = Past.of(log);
    long now = log.instant(WhenItStarts.NOW.read(inputs), past.lastEvent());
    Map<String, String> all = new HashMap<>(inputs);
    int[] waiting =
        Rows.where(
            past.present(now),
            job -> past.start[job] > now && past.cores[job] > 0 && past.limit[job] > 0);
    if (waiting.length > 0) {
      all.put(CORES.key(), Integer.toString(past.cores[waiting[0]]));
      all.put(GPUS.key(), Long.toString(Math.max(0, log.longs(JobFields.GPUS).get(waiting[0]))));
      all.put(LIMIT.key(), Durations.exact(past.limit[waiting[0]]));
    }
    return all;
  }

  /**
   * Narrower for longer, wider for shorter, a shorter limit if the job allows it, and other
   * partitions.
   */
  private static List<Shape> around(Shape own, Machine machine) {
    List<Shape> all = new ArrayList<>(List.of(own));
    IntStream.of(2, 4)
        .filter(part -> own.cores % part == 0 && own.gpus % part == 0)
        .forEach(
            part ->
                all.add(
                    new Shape(
                        size(own.cores / part, own.gpus / part)
                            + " for "
                            + Durations.format(own.limit * part),
                        own.cores / part,
                        own.gpus / part,
                        own.limit * part,
                        own.partition)));
    long half = Durations.ceilToSecond(own.limit / 2);
    all.add(
        new Shape(
            size(2 * own.cores, 2 * own.gpus) + " for " + Durations.format(half),
            2 * own.cores,
            2 * own.gpus,
            half,
            own.partition));
    all.add(
        new Shape(
            "a limit of " + Durations.format(half), own.cores, own.gpus, half, own.partition));
    if (own.cores % 2 == 0 && own.gpus % 2 == 0) {
      all.add(
          new Shape(
              size(own.cores / 2, own.gpus / 2) + " for " + Durations.format(own.limit),
              own.cores / 2,
              own.gpus / 2,
              own.limit,
              own.partition));
    }
    machine.partitions().stream()
        .map(Partition::name)
        .filter(name -> !name.equals(own.partition))
        .limit(8)
        .forEach(
            name ->
                all.add(new Shape("the partition " + name, own.cores, own.gpus, own.limit, name)));
    return all;
  }

  private static String size(int cores, int gpus) {
    return gpus > 0 ? Unit.count(gpus, "GPU") : Unit.count(cores, "core");
  }

  /**
   * The latest job of its user, or else of anyone, that is like it in needing GPUs, and asked for
   * as much time.
   */
  private static int pattern(Past past, long now, int gpus, long limit, String user) {
    TextColumn users = past.jobs.texts(JobFields.USER);
    if (!user.isEmpty() && !users.names().contains(user)) {
      throw new InputException(
          "The log has no user \"" + user + "\". Leave it empty for a newcomer.");
    }
    return Arrays.stream(past.lastStarted(-1, now, 20_000))
        .boxed()
        .min(
            Comparator.comparing((Integer job) -> !user.isEmpty() && !users.get(job).equals(user))
                .thenComparing(job -> past.jobs.longs(JobFields.GPUS).get(job) > 0 != gpus > 0)
                .thenComparing(job -> past.limit[job] < limit))
        .orElseThrow(() -> new InputException("No job has started by then."));
  }

  private static Tried attempt(
      Situation site,
      ErrorCorrection correction,
      Shape shape,
      int like,
      String user,
      Progress progress) {
    ForecastSite model = site.model();
    JobTable log = model.past().jobs;
    var table = new JobTableBuilder();
    int row = table.addRow();
    Map.of(
            JobFields.ID,
            NEWCOMER,
            JobFields.STATE,
            JobFields.PENDING,
            JobFields.USER,
            user.isEmpty() ? NEWCOMER : user,
            JobFields.PARTITION,
            shape.partition)
        .forEach((field, text) -> table.texts(field).set(row, text));
    Stream.of(JobFields.ACCOUNT, JobFields.GROUP, JobFields.QUEUE)
        .forEach(field -> table.texts(field).set(row, log.texts(field).get(like)));
    Map.of(
            JobFields.SUBMIT,
            site.now(),
            JobFields.CORES,
            (long) shape.cores,
            JobFields.GPUS,
            (long) shape.gpus,
            JobFields.LIMIT,
            shape.limit)
        .forEach((field, value) -> table.longs(field).set(row, value));
    var moment =
        new Moment(
            new ForecastSite(
                model.plugins(),
                new Past(log.append(table.build(log.clock()))),
                Arrays.copyOf(model.expected(), log.size() + 1),
                model.machine(),
                model.policy(),
                model.guessed()),
            site.now());
    int place = moment.waiting.length - 1;
    String reason = new Reasons(moment, true).of(place);
    if (!moment.believed().attempts().started(place)) {
      return new Tried(shape, Band.NONE, reason);
    }
    Sample sample =
        Sample.of(
                FutureWaits.of(moment.watching(place), FUTURES, Parallel.cores(), progress),
                new int[] {place})
            .get(0);
    // The earlier forecasts were made a second before their jobs came.
    return new Tried(
        shape,
        correction
            .band(sample)
            .map(
                wait ->
                    wait <= Durations.SECOND
                        ? 0
                        : Math.rint(wait / Durations.SECOND) * Durations.SECOND),
        reason);
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    return answer(WhenItStarts.situation(inquiry, inputs), inputs, inquiry.progress());
  }

  static Answer answer(Situation site, Settings inputs, Progress progress) {
    Past past = site.model().past();
    int like = pattern(past, site.now(), inputs.get(GPUS), inputs.get(LIMIT), inputs.get(USER));
    String partition =
        inputs.get(PARTITION).isEmpty()
            ? past.jobs.texts(JobFields.PARTITION).get(like)
            : inputs.get(PARTITION);
    List<String> known = site.model().machine().partitions().stream().map(Partition::name).toList();
    if (!inputs.get(PARTITION).isEmpty() && !known.isEmpty() && !known.contains(partition)) {
      throw new InputException(
          "There is no partition \""
              + partition
              + "\". There are: "
              + String.join(", ", known)
              + ".");
    }
    ErrorCorrection correction =
        new Forecaster(site.model()).correctionOnArrival(site.now(), progress);
    List<Tried> all =
        around(
                new Shape(
                    "as asked", inputs.get(CORES), inputs.get(GPUS), inputs.get(LIMIT), partition),
                site.model().machine())
            .stream()
            .map(shape -> attempt(site, correction, shape, like, inputs.get(USER), progress))
            .toList();
    return tell(site, all)
        .trusted(correction.corrects() ? Trust.SIZE : Trust.DIRECTION)
        .because(
            correction.corrects()
                ? correction.backtest().statement()
                : "The log has too few earlier jobs to correct these "
                    + FUTURES
                    + " futures by, so the intervals are likely too narrow.");
  }

  /** The shape that was asked for comes first. */
  private static Answer tell(Situation site, List<Tried> all) {
    List<Tried> possible = all.stream().filter(one -> !Double.isNaN(one.end())).toList();
    DataTable table =
        new TableOf<>(all)
            .text(
                new Field("shape", "Shape", Unit.TEXT, "What the job asks for."),
                one -> one.shape.name)
            .number(Forecast.STARTS_IN, one -> one.start.median())
            .number(Forecast.EARLIEST, one -> one.start.earliest())
            .number(Forecast.LATEST, one -> one.start.latest())
            .number(
                new Field("endsIn", "Ends in", Unit.DURATION, "If it runs to its time limit."),
                Tried::end)
            .text(Forecast.REASON, Tried::reason)
            .build("Shapes of the job", LogClock.UNDATED);
    Tried own = all.get(0);
    String headline =
        Double.isNaN(own.end())
            ? "Such a job gets no date: it could never run."
            : "Such a job should start "
                + (own.start.median() == 0
                    ? "at once."
                    : "in about " + Wording.about(own.start.median(), Unit.DURATION) + ".");
    Answer answer =
        Answer.of(headline, Answer.Lead.NOWHERE)
            .figure(own.start.as(Forecast.START))
            .figure(KeyFigure.of(SHAPES, possible.size()))
            .and(first(own, site.model().past().jobs.clock().format(site.now())))
            .and(others(own, possible))
            .table(table);
    return (possible.isEmpty()
            ? answer
            : answer.chart(
                "How long each shape waits and then runs.",
                () -> Figures.stacked(pieces(possible), "", "Time from now")))
        .caveats(site.remarks());
  }

  private static DataTable pieces(List<Tried> all) {
    return new TableOf<>(all)
        .text(new Field("shape", "", Unit.TEXT, "What the job asks for."), one -> one.shape.name)
        .number(
            new Field("waits", "Waits", Unit.DURATION, "The median."), one -> one.start.median())
        .number(new Field("runs", "Runs", Unit.DURATION, "Its time limit."), one -> one.shape.limit)
        .build("When each shape ends", LogClock.UNDATED);
  }

  private static String first(Tried own, String now) {
    Shape shape = own.shape;
    return "Sent at "
        + now
        + ", a job of "
        + Unit.count(shape.cores, "core")
        + (shape.gpus > 0 ? " and " + Unit.count(shape.gpus, "GPU") : "")
        + " for "
        + Durations.format(shape.limit)
        + (shape.partition.isEmpty() ? "" : " in " + shape.partition)
        + (Double.isNaN(own.end())
            ? " gets no date. "
            : " should start in " + own.start.format() + ". ")
        + (own.start.median() == 0 ? "" : own.reason);
  }

  private static String others(Tried own, List<Tried> possible) {
    Predicate<Tried> sameWork =
        one ->
            (double) one.shape.cores * one.shape.limit
                >= (double) own.shape.cores * own.shape.limit;
    Optional<Tried> ends =
        possible.stream().filter(sameWork).min(Comparator.comparingDouble(Tried::end));
    Optional<Tried> starts =
        possible.stream()
            .filter(one -> !(one.start.median() >= own.start.median() - Durations.MINUTE))
            .min(Comparator.comparingDouble(one -> one.start.median()));
    String end =
        ends.map(
                best ->
                    best == own ? "No other shape of the same work ends sooner." : soonestEnd(best))
            .orElse("");
    String start =
        starts
            .map(
                best ->
                    " It starts soonest with "
                        + best.shape.name
                        + ", in "
                        + best.start.format()
                        + ".")
            .orElse("");
    return (end + start).strip();
  }

  private static String soonestEnd(Tried best) {
    return "The same work ends soonest with %s, if it scales: it starts in %s and ends in %s."
        .formatted(
            best.shape.name, Durations.format(best.start.median()), Durations.format(best.end()));
  }

  @Override
  public String needs() {
    return new WhenItStarts().needs();
  }
}
