package org.schedwright.planning.internal.future;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.FastMath;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;

/** How much more work there is at each later time, for each kind of job. */
public final class Growth {
  public static final Setting<String> RATES =
      Setting.text("growth", "Growth a year", "")
          .naming(
              (text, aliases) ->
                  Setting.names(text.replace(';', ',')).stream()
                      .map(
                          term ->
                              term.contains(":") && !term.matches("(?i)(cores|gpus)\\s*:.*")
                                  ? aliases
                                          .among(
                                              List.of(
                                                  JobFields.ACCOUNT,
                                                  JobFields.GROUP,
                                                  JobFields.USER),
                                              term.split(":")[0].strip())
                                          .get(0)
                                      + term.substring(term.indexOf(':'))
                                  : term)
                      .collect(Collectors.joining(", ")))
          .help(
              "Such as 30%, or 20%, gpus: 60%, astro: 10% for a resource or an account. Empty is fitted to the log.");
  public static final Setting<String> LIKE =
      Setting.text("like", "A new group like", "")
          .as(Setting.Form.NAME)
          .naming(Naming.listOf(JobFields.ACCOUNT, JobFields.GROUP, JobFields.USER))
          .help("An account, group or user of the log. Empty is none.");
  public static final Setting<Double> TIMES =
      Setting.number("times", "Its size, against that", 1, 0.01, 100)
          .usually(0.25, 4)
          .unit("×")
          .help("At 2, it sends twice the work.");
  public static final Setting<String> SINCE =
      Setting.text("since", "It comes on", "")
          .as(Setting.Form.DATE)
          .naming(Naming.NONE)
          .help("Empty is at once.");
  public static final List<Setting<?>> SETTINGS = List.of(RATES, LIKE, TIMES, SINCE);

  private static final List<Field> GROUPS =
      List.of(JobFields.ACCOUNT, JobFields.GROUP, JobFields.USER);
  private static final Pattern TERM =
      Pattern.compile(
          "(?:(.+?)\\s*[:=]\\s*)?([-+]?\\d{1,4}(?:\\.\\d+)?)\\s*(%?)(?:\\s*(?:a|per|/)\\s*(?:year|yr?))?");

  private final PastWeeks past;
  private final Map<Resource, PastWeeks.Trend> fitted = new EnumMap<>(Resource.class);
  private final Map<Resource, Double> given = new EnumMap<>(Resource.class);
  private final List<Map.Entry<IntPredicate, Double>> byName = new ArrayList<>();
  private final IntFunction<Resource> resources;

  /** The jobs that a new group's are like. */
  final IntPredicate model;

  final String modelName;
  private final double times;
  private final double lag;
  private final long since;

  public Growth(PastWeeks past, Settings settings) {
    this.past = past;
    resources = Resource.of(past.log);
    Stream.of(Resource.values()).forEach(resource -> fitted.put(resource, past.trend(resource)));
    Setting.names(settings.get(RATES).replace(';', ',')).forEach(this::take);
    modelName = settings.get(LIKE);
    model = modelName.isEmpty() ? job -> false : named(modelName);
    times = settings.get(TIMES);
    lag = past.lag();
    since = past.log.instant(settings.get(SINCE), past.end);
  }

  /** Nobody plans for 0.3% a year, so a bare number below 1 is a fraction. */
  private void take(String term) {
    Matcher match = TERM.matcher(term);
    if (!match.matches()) {
      throw new InputException(
          "Cannot read the growth \"" + term + "\". Write it as 30%, or as gpus: 60%.");
    }
    double number = Double.parseDouble(match.group(2));
    double part = match.group(3).isEmpty() && Math.abs(number) < 1 ? number : number / 100;
    if (part <= -1 || part > 10) {
      throw new InputException("The growth must lie between −99% and 1,000% a year.");
    }
    String name = Objects.toString(match.group(1), "");
    List<Resource> meant =
        Stream.of(Resource.values())
            .filter(
                resource ->
                    name.isEmpty()
                        ? !given.containsKey(resource)
                        : resource.noun.equalsIgnoreCase(name))
            .toList();
    meant.forEach(resource -> given.put(resource, Math.log1p(part)));
    if (meant.isEmpty() && !name.isEmpty()) {
      byName.add(Map.entry(named(name), Math.log1p(part)));
    }
  }

  private IntPredicate named(String name) {
    TextColumn names =
        GROUPS.stream()
            .map(past.log::texts)
            .filter(column -> column.names().contains(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException("The log has no account, group or user \"" + name + "\"."));
    int code = names.names().indexOf(name);
    return job -> names.code(job) == code;
  }

  /** A rate that is given has no error. */
  public PastWeeks.Trend trend(Resource resource) {
    return given.containsKey(resource)
        ? new PastWeeks.Trend(given.getOrDefault(resource, 0.0), 0)
        : Objects.requireNonNull(fitted.get(resource));
  }

  /**
   * How many jobs like this one of the past weeks come in a week at an instant, without a new
   * group's.
   */
  double factor(int job, long instant) {
    Resource resource = resources.apply(job);
    double rate = trend(resource).rate();
    for (Map.Entry<IntPredicate, Double> own : byName) {
      rate = own.getKey().test(job) ? own.getValue() : rate;
    }
    return FastMath.exp(
        Objects.requireNonNull(fitted.get(resource)).rate() * lag
            + rate * (instant - past.end) / PastWeeks.YEAR);
  }

  /** The same for the new group. */
  double newcomers(int job, long instant) {
    return instant >= since && model.test(job) ? times : 0;
  }

  /** The work that comes at an instant, in cores or GPUs that are busy all the time. */
  public double demand(Resource resource, long instant) {
    IntToDoubleFunction work = Resource.work(past.log);
    return StatUtils.mean(
            past.sums(
                resource,
                job -> work.applyAsDouble(job) * (factor(job, instant) + newcomers(job, instant))))
        / Durations.WEEK;
  }
}
