package org.schedwright.learning.internal.audit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;

/**
 * Whose jobs count together against a ceiling.
 *
 * @param per the id of a column, or "machine"
 * @param only one name, or nothing for each
 * @param longer only jobs with a longer time limit count
 */
public record Holders(String per, String only, long longer) {
  public static final String MACHINE = "machine";
  public static final List<Field> FIELDS =
      List.of(
          JobFields.USER,
          JobFields.GROUP,
          JobFields.ACCOUNT,
          JobFields.QUEUE,
          JobFields.PARTITION,
          JobFields.QOS);

  /** What a ceiling counts, by the key of its setting. */
  public static final List<String> MEASURES = List.of("jobs", "cores", "gpus");

  public static Holders of(PluginConfig config) {
    return new Holders(
        config.settings().getOrDefault("per", MACHINE),
        Premises.text(config, "only"),
        Premises.duration(config, "longer"));
  }

  public PluginConfig config(String id) {
    PluginConfig config = PluginConfig.of(id).with("per", per);
    config = only.isEmpty() ? config : config.with("only", only);
    return longer == 0 ? config : config.with("longer", Durations.exact(longer));
  }

  /** By row, a number from 0, or -1 for a job that does not count. */
  public int[] codes(JobTable jobs) {
    Optional<Field> field = FIELDS.stream().filter(one -> one.id().equals(per)).findFirst();
    IntUnaryOperator named =
        field.<IntUnaryOperator>map(one -> jobs.texts(one)::code).orElse(row -> 0);
    int wanted = field.map(one -> jobs.texts(one).names().indexOf(only)).orElse(-1);
    LongColumn limits = jobs.longs(JobFields.LIMIT);
    int[] codes = new int[jobs.size()];
    Arrays.setAll(
        codes,
        row ->
            (longer == 0 || limits.get(row) > longer)
                    && (only.isEmpty() || named.applyAsInt(row) == wanted)
                ? named.applyAsInt(row)
                : -1);
    return codes;
  }

  public static IntUnaryOperator amounts(History history, String measure) {
    return measure.equals("jobs")
        ? row -> 1
        : row -> history.needs[MEASURES.indexOf(measure) - 1][row];
  }

  /** Such as "each user" or "queue long". */
  public String describe() {
    String jobs = longer == 0 ? "" : "jobs of over " + Durations.format(longer);
    if (per.equals(MACHINE)) {
      return jobs.isEmpty() ? "all jobs" : jobs;
    }
    return (jobs.isEmpty() ? "" : jobs + " of ")
        + (only.isEmpty() ? "each " + per : per + " " + only);
  }

  public static String amount(long count, String measure) {
    return Unit.count(
        count, measure.equals("gpus") ? "GPU" : measure.substring(0, measure.length() - 1));
  }
}
