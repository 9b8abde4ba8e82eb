package org.schedwright.policies.internal.limits;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** The same limit for every user, account or queue. */
public final class UsageLimit extends AbstractPlugin implements Step {
  private static final List<Field> HOLDERS =
      List.of(
          JobFields.USER,
          JobFields.ACCOUNT,
          JobFields.GROUP,
          JobFields.QUEUE,
          JobFields.PARTITION,
          JobFields.QOS);
  private static final Setting<String> PER =
      Setting.choice("per", "Limit per", HOLDERS.stream().map(Field::id).toList())
          .help("Whose running jobs are counted together.");
  private static final Setting<String> ONLY =
      Setting.text("only", "Only for", "")
          .help("Names, with commas between them. Empty limits everyone.");
  private static final Setting<Integer> JOBS = most("jobs", "jobs", 100);
  private static final Setting<Integer> CORES = most("cores", "cores", 1024);
  private static final Setting<Integer> GPUS = most("gpus", "GPUs", 32);

  public UsageLimit() {
    super(
        "limit",
        "Limit",
        "Caps what each user, account or queue runs at once. A job that is held back blocks"
            + " nobody.",
        PER,
        ONLY,
        JOBS,
        CORES,
        GPUS);
  }

  private static Setting<Integer> most(String key, String what, int usually) {
    return Setting.integer(key, "Most " + what, 0, 0, 1_000_000_000)
        .usually(0, usually)
        .help("The most " + what + " at once; 0 for no limit.");
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    Field per = HOLDERS.get(PER.choices().indexOf(settings.get(PER)));
    List<String> names = site.jobs().names(per);
    List<String> only = Setting.names(settings.get(ONLY));
    if (names.isEmpty() || !names.containsAll(only)) {
      throw new InputException(
          "The limit is per "
              + per.id()
              + ", but the log "
              + (names.isEmpty()
                  ? "records none."
                  : "lacks one of: " + String.join(", ", only) + "."));
    }
    IntUnaryOperator codes = site.jobs().codes(per);
    var limits = new Limits(settings.get(JOBS), settings.get(CORES), settings.get(GPUS));
    Quota.install(
        site,
        "limit per " + per.id(),
        codes,
        job ->
            only.isEmpty() || only.contains(names.get(codes.applyAsInt(job)))
                ? limits
                : Limits.NONE);
  }
}
