package org.schedwright.energy.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Trust;
import org.schedwright.energy.internal.accounts.Bill;
import org.schedwright.energy.internal.accounts.EnergyLedger;
import org.schedwright.energy.internal.model.PowerModel;
import org.schedwright.energy.internal.model.PowerPart;
import org.schedwright.model.Durations;
import org.schedwright.model.LogClock;
import org.schedwright.model.Words;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;

/**
 * A question that needs a power model. Its form has the few settings that make one, which come
 * before the scenario's own.
 */
abstract class EnergyQuestion extends AbstractPlugin implements Question {
  private static final List<Setting<?>> MODEL =
      List.of(PowerPart.PRICE, PowerPart.CARBON, PowerPart.PUE, PowerPart.FIT);

  EnergyQuestion(String id, String label, String help, Setting<?>... own) {
    super(
        id, label, help, Stream.concat(Stream.of(own), MODEL.stream()).toArray(Setting<?>[]::new));
  }

  @Override
  public int listPosition() {
    return 30;
  }

  @Override
  public Topic topic() {
    return Topic.ENERGY;
  }

  /** As the scenario has them. One with no power model gets fitted watts where its log allows. */
  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    Map<String, String> inputs = new HashMap<>();
    MODEL.forEach(
        setting ->
            inquiry
                .scenario()
                .value(PowerPart.PATH + setting.key())
                .ifPresent(value -> inputs.put(setting.key(), value)));
    Machine machine = inquiry.scenario().machine(inquiry.progress());
    if (!PowerModel.isGiven(machine)
        && PowerPart.canFit(inquiry.study().log(inquiry.progress()).jobs(), machine)) {
      inputs.put(PowerPart.FIT.key(), "true");
    }
    return inquiry.scenario().value("platform.cores").map(cores -> inputs);
  }

  @Override
  public final Answer answer(Inquiry inquiry, Settings inputs) {
    Map<String, String> settings = new HashMap<>();
    MODEL.forEach(
        setting ->
            settings.put(PowerPart.PATH + setting.key(), String.valueOf(inputs.get(setting))));
    inquiry.scenario().apply(Change.of("", settings));
    if (!PowerModel.isGiven(inquiry.scenario().machine(inquiry.progress()))) {
      // A part comes with its first setting, and this one changes nothing else.
      settings.put(PowerPart.PATH + "priceUnit", "kWh");
      inquiry.scenario().apply(Change.of("", settings));
    }
    Answer answer = answer(inquiry, inputs, Change.of("", settings));
    PowerModel model = EnergyLedger.of(inquiry.today().index()).orElseThrow().model;
    boolean priced =
        !inputs.get(PowerPart.PRICE).isEmpty() && !inputs.get(PowerPart.CARBON).isEmpty();
    return answer
        .trusted(answer.trust().atMost(model.assumesWatts() ? Trust.DIRECTION : Trust.SIZE))
        .caveats(model.remarks(inquiry.today().jobs()))
        .caveat(
            priced
                ? ""
                : "Give a price and a carbon intensity, as numbers or files, to see the cost and the emissions.");
  }

  /** The inquiry's scenario has the power model. The change gives it to one of the study. */
  abstract Answer answer(Inquiry inquiry, Settings inputs, Change model);

  /** Such as "1,200 kWh, 300 kg of carbon and €140". NaN is left out. */
  static String amounts(ToDoubleFunction<Metric> figure) {
    return Words.list(
        Stream.of(
                Map.entry(Bill.ENERGY, " kWh"),
                Map.entry(Bill.CARBON, " kg of carbon"),
                Map.entry(Bill.COST, ""))
            .filter(one -> !Double.isNaN(figure.applyAsDouble(one.getKey())))
            .map(
                one ->
                    one.getKey()
                            .field()
                            .unit()
                            .format(figure.applyAsDouble(one.getKey()), LogClock.UNDATED)
                        + one.getValue())
            .toList());
  }

  /** An amount over a period, as a year at that rate would have it. */
  static KeyFigure yearly(KeyFigure figure, long period) {
    Field field = figure.metric().field();
    double factor = 365.0 * Durations.DAY / period;
    var metric =
        new Metric(
            field.id() + "PerYear",
            field.label().replaceFirst("( \\(.*)?$", " a year$1"),
            field.unit(),
            figure.metric().better(),
            "At the rate of the log.");
    return new KeyFigure(
        metric,
        factor * figure.before(),
        factor * figure.after(),
        factor * figure.low(),
        factor * figure.high());
  }

  /** With the step's settings, whether or not the policy has the step. */
  static Change withStep(String name, String step, Map<String, String> settings, Change model) {
    Map<String, String> paths = new HashMap<>(Map.of("policy." + step + ".enabled", "true"));
    settings.forEach((key, value) -> paths.put("policy." + step + "." + key, value));
    return Change.of(name, paths).then(model);
  }
}
