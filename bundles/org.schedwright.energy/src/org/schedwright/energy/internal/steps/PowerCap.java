package org.schedwright.energy.internal.steps;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.schedwright.energy.internal.model.PowerModel;
import org.schedwright.energy.internal.series.HourlySeries;
import org.schedwright.energy.internal.series.Quantity;
import org.schedwright.energy.internal.series.Tariff;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.platform.Gpus;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Keeps the site's draw under a cap. */
public final class PowerCap extends AbstractPlugin implements Step {
  public static final String ID = "power-cap";
  public static final Setting<Double> CAP =
      Setting.number("cap", "Cap", 0, 0, 1e9)
          .usually(0, 1000)
          .unit("kW")
          .help("On the whole site's draw, PUE included; 0 for none.");
  public static final Setting<String> SERIES =
      Tariff.setting("series", "Cap over time", Quantity.POWER)
          .help("In kW, in place of one cap." + Tariff.FORMS);

  /** The head is sought among so many jobs. */
  private static final int LOOKED_AT = 100;

  public PowerCap() {
    super(
        ID,
        "Power cap",
        "Starts a job only if its full draw stays under the cap until its time limit. Power is kept for the first job that lacks it, and others backfill around that.",
        CAP,
        SERIES);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  /** At full load, on the hungriest nodes that it could get. */
  private static IntToDoubleFunction watts(Site site, PowerModel model) {
    Machine machine = site.machine();
    IntToDoubleFunction gpus = Gpus.held(field -> site.jobs().numbers(field, 0), machine);
    return job -> {
      double most = 0;
      for (int group = 0; group < model.draws.size(); group++) {
        boolean open =
            site.partition(job) < 0
                || machine.groups().isEmpty()
                || machine
                    .partitions()
                    .get(site.partition(job))
                    .includes(machine.groups().get(group));
        most =
            open
                ? Math.max(
                    most,
                    model
                        .draws
                        .get(group)
                        .working(site.jobs().cores(job), 1, gpus.applyAsDouble(job), 1))
                : most;
      }
      return most;
    };
  }

  @Override
  public void install(Site site, Settings settings) {
    if (settings.get(CAP) == 0 && settings.get(SERIES).isEmpty()) {
      return;
    }
    if (!PowerModel.isGiven(site.machine())) {
      throw new InputException(
          "A power cap needs the machine's watts. Set platform.power.busy and platform.power.idle, or platform.power.fit.");
    }
    PowerModel model = PowerModel.of(site.machine(), site.jobs().clock());
    HourlySeries cap =
        model
            .tariff(settings.get(SERIES), Quantity.POWER, "")
            .map(Tariff::series)
            .orElse(HourlySeries.constant(settings.get(CAP)));
    DoubleUnaryOperator room = kilowatts -> 1000 * kilowatts / model.pue - model.resting();
    if (room.applyAsDouble(cap.statistics().getMin()) < 0) {
      throw new InputException(
          "The cap of "
              + Unit.NUMBER.format(cap.statistics().getMin(), LogClock.UNDATED)
              + " kW is below what the idle machine draws, "
              + Unit.NUMBER.format(model.resting() * model.pue / 1000, LogClock.UNDATED)
              + " kW.");
    }
    IntToDoubleFunction watts = watts(site, model);
    double most = room.applyAsDouble(cap.statistics().getMax()) + 1e-6;
    site.onAdmission(
        job ->
            watts.applyAsDouble(job) > most
                ? Optional.of("more power than the cap")
                : Optional.empty());
    enforce(site, cap, new PowerPlan(site, cap, room, watts));
  }

  private static void enforce(Site site, HourlySeries cap, PowerPlan plan) {
    var aside = new AtomicBoolean();
    site.limit("power cap", job -> aside.get() || plan.allows(job));
    Alarm change = site.alarm(() -> {});
    Runnable book =
        () -> {
          aside.set(true);
          int head =
              IntStream.iterate(site.queue().first(), job -> job != Jobs.NONE, site.queue()::after)
                  .limit(LOOKED_AT)
                  .filter(site::isAllowed)
                  .findFirst()
                  .orElse(Jobs.NONE);
          aside.set(false);
          plan.book(head);
        };
    site.onStart(
        job -> {
          plan.started(job);
          book.run();
        });
    site.onEnd(plan::ended);
    site.onPass(
        () -> {
          book.run();
          if (site.queue().size() > 0 && cap.next(site.now()) != Long.MAX_VALUE) {
            change.set(cap.next(site.now()));
          }
        });
  }
}
