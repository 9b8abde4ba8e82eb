package org.schedwright.policies.internal.priority;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.formula.Formula;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.InitialState;
import org.schedwright.simulator.JobVariables;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Orders the queue by the user's own formula. */
public final class FormulaOrder extends AbstractPlugin implements Step {
  static final Field PRIORITY =
      new Field(
          "priority", "Priority", Unit.NUMBER, "The higher, the nearer the head of the queue.");
  private static final Field FAIR_SHARE =
      new Field(
          "fairshare",
          "Fair share",
          Unit.NUMBER,
          "From 1 for a user who has had the least of their share, down to 0.");
  private static final Map<String, Setting<Double>> COEFFICIENTS =
      new TreeMap<>(
          Stream.of("a", "b", "c", "d")
              .collect(
                  Collectors.toMap(
                      id -> id,
                      id ->
                          Setting.number(id, "Coefficient " + id, 1, -1e12, 1e12)
                              .usually(-2, 2)
                              .help(
                                  "A number for the formula, which a slider, a sweep or a search can then vary."))));
  private static final List<Field> VARIABLES =
      Stream.of(
              Stream.of(FAIR_SHARE),
              JobVariables.ALL.stream(),
              JobVariables.OF_SITE.stream(),
              COEFFICIENTS.values().stream()
                  .map(
                      setting ->
                          new Field(setting.key(), setting.label(), Unit.NUMBER, setting.help())))
          .flatMap(fields -> fields)
          .toList();
  private static final Setting<Formula> FORMULA =
      Formula.setting("priority", "Priority", "wait / limit", VARIABLES)
          .help("The job with the highest value is first. Durations are seconds.");

  private static final Setting<Long> GUARD =
      Setting.duration("guard", "Guard against starvation", 0, 0, Durations.MAX)
          .usually(0, Durations.WEEK)
          .help(
              "Jobs that have waited this long come first, in the order of arrival; 0 for no guard.");

  public FormulaOrder() {
    super(
        "formula",
        "Order by formula",
        "Orders the queue by your formula, worked out anew in each pass.",
        Stream.of(
                List.of(FORMULA, GUARD),
                COEFFICIENTS.values(),
                List.of(
                    FairShare.ALGORITHM,
                    FairShare.HALF_LIFE,
                    FairShare.PERIOD,
                    FairShare.DAMPENING))
            .flatMap(Collection::stream)
            .toArray(Setting<?>[]::new));
  }

  @Override
  public Stage stage() {
    return Stage.ORDER;
  }

  @Override
  public List<InitialState.Usage> pastUsage(
      Settings settings, Machine machine, JobTable log, int[] ended, long now) {
    return settings.get(FORMULA).names(FAIR_SHARE.id())
        ? FairShare.past(settings, machine, log, ended, now)
        : List.of();
  }

  @Override
  public void install(Site site, Settings settings) {
    var variables = new JobVariables(site);
    Map<String, IntToDoubleFunction> used = new HashMap<>();
    Supplier<FairShare> fairShare =
        () ->
            new FairShare(
                site,
                new Accounts(site),
                new Ticks(site, settings.get(FairShare.PERIOD)),
                settings);
    Function<String, IntToDoubleFunction> ofJob =
        id -> id.equals(FAIR_SHARE.id()) ? fairShare.get()::factor : variables.number(id);
    Function<String, IntToDoubleFunction> numbers =
        id ->
            COEFFICIENTS.containsKey(id)
                ? constant(settings.get(COEFFICIENTS.get(id)))
                : used.computeIfAbsent(id, ofJob);
    Formula formula = settings.get(FORMULA);
    Formula.Values values = Formula.Values.of(numbers, variables::text);
    IntToDoubleFunction priority = formula.bind(values, variables::name);
    site.describe(PRIORITY, priority);
    formula
        .parts(values)
        .forEach(
            (name, part) ->
                site.describe(
                    new Field("part." + name, name, Unit.NUMBER, "A part of the priority."), part));
    for (Field field : VARIABLES) {
      IntToDoubleFunction value = used.get(field.id());
      if (value != null) {
        site.describe(
            field,
            job ->
                value.applyAsDouble(job) * (field.unit() == Unit.DURATION ? Durations.SECOND : 1));
      }
    }
    IntToDoubleFunction key = key(site, priority, settings.get(GUARD));
    boolean alike = !formula.names("executable", "slack", "column");
    site.onPass(alike ? () -> site.queue().rankAlikeBy(key, true) : () -> site.queue().rankBy(key));
  }

  private static IntToDoubleFunction constant(double value) {
    return job -> value;
  }

  private static IntToDoubleFunction key(Site site, IntToDoubleFunction priority, long guard) {
    return job ->
        guard > 0 && site.now() - site.jobs().arrival(job) >= guard
            ? Double.NEGATIVE_INFINITY
            : -priority.applyAsDouble(job);
  }
}
