package org.schedwright.learning.internal.replay;

import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.schedwright.learning.internal.audit.Holders;
import org.schedwright.learning.internal.audit.WeeklyHours;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Lets a class of jobs start only at some hours. */
public final class Hours extends AbstractPlugin implements Step {
  private static final Setting<String> PER =
      Setting.choice(
              "per",
              "For",
              List.of(Holders.MACHINE, JobFields.QUEUE.id(), JobFields.PARTITION.id()))
          .help("The jobs of the whole machine, or of one queue or partition.");
  private static final Setting<String> ONLY =
      Setting.text("only", "Named", "")
          .naming(Naming.like(JobFields.QUEUE))
          .help("The queue or partition.");
  private static final Setting<Long> LONGER =
      Setting.duration("longer", "Only jobs longer than", 0, 0, Durations.MAX)
          .usually(0, 2 * Durations.DAY)
          .help("By their time limit.");
  private static final Setting<String> WEEKDAYS =
      Setting.text("weekdays", "On weekdays", "18-7")
          .naming(Naming.NONE)
          .help(
              "The hours in which they may start, on the site's clock: such as 18-7, 0-24 or none.");
  private static final Setting<String> WEEKENDS =
      Setting.text("weekends", "At weekends", "0-24")
          .naming(Naming.NONE)
          .help("The same for Saturdays and Sundays.");

  private static final Setting<Boolean> LAPSES =
      Setting.flag("lapses", "The name may be absent", false)
          .help("A name that the log lacks is no error, as for a queue that was closed.");

  private static final Setting<String> UNTIL =
      Setting.text("until", "Until", "")
          .naming(Naming.NONE)
          .help("A date, or a time after the first submission. Empty is for good.");

  public Hours() {
    super(
        "hours",
        "Opening hours",
        "Lets a queue, or long jobs, start only at some hours.",
        PER,
        ONLY,
        LONGER,
        WEEKDAYS,
        WEEKENDS,
        LAPSES,
        UNTIL);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    var hours =
        new WeeklyHours(site.jobs().clock(), settings.get(WEEKDAYS), settings.get(WEEKENDS));
    Field field =
        settings.get(PER).equals(JobFields.QUEUE.id()) ? JobFields.QUEUE : JobFields.PARTITION;
    boolean all = settings.get(PER).equals(Holders.MACHINE);
    int wanted = site.jobs().names(field).indexOf(settings.get(ONLY));
    if (!all && wanted < 0) {
      if (settings.get(LAPSES)) {
        return;
      }
      throw new InputException(
          "The opening hours are for the "
              + field.id()
              + " \""
              + settings.get(ONLY)
              + "\", which the log does not have.");
    }
    IntUnaryOperator codes = site.jobs().codes(field);
    IntToDoubleFunction limits = site.jobs().numbers(JobFields.LIMIT, 0);
    long longer = settings.get(LONGER);
    close(
        site,
        hours,
        settings,
        job ->
            (all || codes.applyAsInt(job) == wanted)
                && (longer == 0 || limits.applyAsDouble(job) > longer));
  }

  private static void close(Site site, WeeklyHours hours, Settings settings, IntPredicate bound) {
    long until = site.jobs().instant(settings.get(UNTIL), Long.MAX_VALUE);
    BooleanSupplier closed = () -> site.now() < until && !hours.isOpen(site.now());
    site.quota("outside its hours", job -> !closed.getAsBoolean() || !bound.test(job));
    Alarm next = site.alarm(() -> {});
    site.onPass(
        () -> {
          if (site.queue().size() > 0 && closed.getAsBoolean()) {
            next.set(hours.nextHour(site.now()));
          }
        });
  }
}
