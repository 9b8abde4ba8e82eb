package org.schedwright.policies.internal.limits;

import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.platform.Limits;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** The same limit for every user, account or queue. */
public final class UsageLimit extends AbstractPlugin implements Step {
  private static final String MACHINE = "machine";
  private static final List<Field> HOLDERS =
      List.of(
          JobFields.USER,
          JobFields.ACCOUNT,
          JobFields.GROUP,
          JobFields.QUEUE,
          JobFields.PARTITION,
          JobFields.QOS);
  private static final Setting<String> PER =
      Setting.choice(
              "per",
              "Limit per",
              Stream.concat(HOLDERS.stream().map(Field::id), Stream.of(MACHINE)).toList())
          .help("Whose running jobs are counted together.");
  private static final Setting<String> ONLY =
      Setting.text("only", "Only for", "")
          .naming(Naming.listOf(JobFields.USER, JobFields.ACCOUNT, JobFields.QUEUE, JobFields.QOS))
          .help("Names, with commas between them. Empty limits everyone.");
  private static final Setting<Integer> JOBS = most("jobs", "jobs", 100);
  private static final Setting<Integer> CORES = most("cores", "cores", 1024);
  private static final Setting<Integer> GPUS = most("gpus", "GPUs", 32);

  private static final Setting<Long> LONGER =
      Setting.duration("longer", "Only jobs longer than", 0, 0, Durations.MAX)
          .usually(0, 2 * Durations.DAY)
          .help("Jobs whose time limit is no longer than this neither count nor wait.");
  private static final Setting<String> FROM =
      Setting.text("from", "From", "")
          .naming(Naming.NONE)
          .help("A date, or a time after the first submission. Empty is from the start.");
  private static final Setting<String> UNTIL =
      Setting.text("until", "Until", "").naming(Naming.NONE).help("Empty is for good.");
  private static final Setting<Boolean> ALONE =
      Setting.flag("alone", "Larger jobs run alone", false)
          .help(
              "A job that is over the limit by itself is not rejected, and runs when its holder has no other.");

  private static final Setting<Boolean> LAPSES =
      Setting.flag("lapses", "Names may be absent", false)
          .help("A name that the log lacks is no error, as for a user who has left.");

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
        GPUS,
        LONGER,
        FROM,
        UNTIL,
        ALONE,
        LAPSES);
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
    Jobs jobs = site.jobs();
    IntUnaryOperator holders =
        settings.get(PER).equals(MACHINE) ? job -> 0 : holders(jobs, settings);
    var limits = new Limits(settings.get(JOBS), settings.get(CORES), settings.get(GPUS));
    long longer = settings.get(LONGER);
    IntToDoubleFunction requests = jobs.numbers(JobFields.LIMIT, 0);
    var time =
        new Span(
            jobs.instant(settings.get(FROM), Span.ALWAYS.from()),
            jobs.instant(settings.get(UNTIL), Span.ALWAYS.to()));
    boolean dated = !time.equals(Span.ALWAYS);
    boolean runsAlone = settings.get(ALONE) || dated;
    if (time.to() != Span.ALWAYS.to()) {
      site.alarm(() -> {}).set(time.to());
    }
    Quota.install(
        site,
        "limit per " + settings.get(PER),
        new Quota.Holders() {
          @Override
          public int of(int job) {
            return longer == 0 || requests.applyAsDouble(job) > longer
                ? holders.applyAsInt(job)
                : Quota.NOBODY;
          }

          @Override
          public Limits limits(int holder, int job) {
            return limits;
          }

          @Override
          public boolean exempts(boolean alone) {
            return alone && runsAlone || dated && !time.contains(site.now());
          }

          @Override
          public Optional<BindingLimit> describe(int job, Cap.Measure measure, int most) {
            return Optional.of(
                new BindingLimit(
                    measure,
                    most,
                    whose(settings),
                    settings.get(PER).equals(JobFields.USER.id()),
                    "limit." + new Cap(Cap.Per.ALL, measure).key()));
          }
        });
  }

  /** Such as "each user" or "jobs of over 4 h of queue long". */
  private static String whose(Settings settings) {
    String per = settings.get(PER);
    String jobs =
        settings.get(LONGER) == 0 ? "" : "jobs of over " + Durations.format(settings.get(LONGER));
    if (per.equals(MACHINE)) {
      return jobs.isEmpty() ? "all jobs" : jobs;
    }
    List<String> only = Setting.names(settings.get(ONLY));
    return (jobs.isEmpty() ? "" : jobs + " of ")
        + (only.size() == 1 ? per + " " + only.get(0) : "each " + per);
  }

  private static IntUnaryOperator holders(Jobs jobs, Settings settings) {
    Field per = HOLDERS.get(PER.choices().indexOf(settings.get(PER)));
    List<String> names = jobs.names(per);
    List<String> only = Setting.names(settings.get(ONLY));
    if (!settings.get(LAPSES) && (names.isEmpty() || !names.containsAll(only))) {
      throw new InputException(
          "The limit is per "
              + per.id()
              + ", but the log "
              + (names.isEmpty()
                  ? "records none."
                  : "lacks one of: " + String.join(", ", only) + "."));
    }
    IntUnaryOperator codes = jobs.codes(per);
    int[] byCode =
        IntStream.range(-1, names.size())
            .map(
                code ->
                    code < 0 || only.isEmpty() || only.contains(names.get(code))
                        ? code
                        : Quota.NOBODY)
            .toArray();
    return job -> byCode[codes.applyAsInt(job) + 1];
  }
}
