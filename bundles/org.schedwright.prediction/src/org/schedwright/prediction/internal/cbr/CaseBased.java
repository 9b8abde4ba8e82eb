package org.schedwright.prediction.internal.cbr;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Estimates;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Correction;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.RunContext;

/** Predicts a job's run time from the most similar jobs that have ended. */
public final class CaseBased extends AbstractPlugin implements Predictor {
  /** The usual attributes, each with the setting of its weight. */
  static final Map<Field, Setting<Double>> WEIGHTS = new LinkedHashMap<>();

  static {
    weigh(JobFields.USER, 3);
    weigh(JobFields.EXECUTABLE, 1);
    weigh(JobFields.NAME, 1);
    weigh(JobFields.SUBMIT_LINE, 1);
    weigh(JobFields.QUEUE, 0.5);
    weigh(JobFields.LIMIT, 2);
    weigh(JobFields.CORES, 1.4);
    weigh(JobFields.MEMORY, 0.5);
  }

  static final Setting<Double> AGE =
      weight("age", "Age", 0.3).help("How much less a case counts for being older.");
  static final Setting<Double> CONTEXT =
      weight("context", "Context", 0.1)
          .help(
              "How much less a case counts if it followed a job of another length, or after another"
                  + " pause.");
  static final Setting<String> MORE =
      Setting.text("more", "More attributes", "")
          .naming(Naming.NONE)
          .help(
              "Further columns with their weights, such as version=2, events=0.5. Name only what is"
                  + " known when a job is submitted.");
  static final Setting<Boolean> LEARN =
      Setting.flag("learn", "Learn weights", false)
          .help(
              "Each weight is a starting point, which the outcomes of past predictions then"
                  + " adjust.");
  static final Setting<String> WORK =
      Setting.text("work", "Amount of work", "")
          .naming(Naming.NONE)
          .help("A column, such as the number of events, to which run time is in proportion.");
  static final Setting<Double> REQUEST =
      Setting.number("request", "Follow the request", 0.75, 0, 1)
          .help(
              "A case's run time is scaled by the ratio of time limits to this power, unless the"
                  + " amount of work is known.");
  static final Setting<Boolean> SITES =
      Setting.flag("sites", "Adapt to site speed", true)
          .help("Learns how fast each site is, where the log names sites.");
  static final Setting<Double> QUANTILE =
      Setting.number("quantile", "Quantile", 0.55, 0.01, 0.99)
          .help(
              "Short jobs become cases sooner, so a little above the median errs least. Backfilling"
                  + " does better with a lower one.");
  static final Setting<Integer> NEIGHBOURS =
      Setting.integer("neighbours", "Cases used", 64, 1, 1000)
          .usually(1, 128)
          .help("How many of the most similar cases a prediction rests on.");
  static final Setting<String> INDEX =
      Setting.text("index", "Indexed by", "user")
          .naming(Naming.NONE)
          .help(
              "A column. Only the cases that share its value, and the latest of all, are"
                  + " searched.");
  static final Setting<Integer> KEPT =
      Setting.integer("kept", "Cases kept", 200, 1, 5000)
          .usually(20, 1000)
          .help("For each value of the index. The oldest go first.");

  public CaseBased() {
    super(
        "cbr",
        "Case-based",
        "Takes the median of the most similar past jobs, adapted to this one, and gives a 90%"
            + " interval.",
        Stream.concat(
                WEIGHTS.values().stream(),
                Stream.of(
                    AGE,
                    CONTEXT,
                    MORE,
                    LEARN,
                    WORK,
                    REQUEST,
                    SITES,
                    QUANTILE,
                    NEIGHBOURS,
                    INDEX,
                    KEPT,
                    Correction.LIMIT.asDefault()))
            .toArray(Setting<?>[]::new));
  }

  private static Setting<Double> weight(String key, String label, double byDefault) {
    return Setting.number(key, label + " weight", byDefault, 0, 1000)
        .usually(0, Math.ceil(4 * byDefault));
  }

  private static void weigh(Field field, double byDefault) {
    WEIGHTS.put(
        field,
        weight(field.id(), field.label(), byDefault)
            .help("How much less a case counts for differing in this; 0 ignores it."));
  }

  @Override
  public List<Field> columns() {
    return List.of(Estimates.LOW, Estimates.HIGH);
  }

  @Override
  public Learner start(RunContext context, Settings settings) {
    return new Reasoner(context, settings);
  }
}
