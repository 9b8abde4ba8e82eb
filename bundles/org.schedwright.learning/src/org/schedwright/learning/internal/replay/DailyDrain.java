package org.schedwright.learning.internal.replay;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.learning.internal.audit.DailyTimes;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.RunningJobs;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Empties the machine at the same times every day, as between day and night service. */
public final class DailyDrain extends AbstractPlugin implements Step {
  public DailyDrain() {
    super(
        DailyTimes.ID,
        "Daily drain",
        "No job starts whose time limit reaches past one of some times of day. Jobs that are too long ever to fit are exempt.",
        DailyTimes.TIMES,
        DailyTimes.UTC,
        DailyTimes.WEEKENDS,
        DailyTimes.SPARE,
        DailyTimes.FROM,
        DailyTimes.UNTIL);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    Map<String, String> texts =
        settings().stream()
            .collect(
                Collectors.toMap(Setting::key, setting -> String.valueOf(settings.get(setting))));
    var drain = new Drain(site, new DailyTimes(site.jobs().clock(), texts, site.jobs()::instant));
    site.quota("the daily drain", drain::allows);
    site.onStart(job -> drain.count(job, 1));
    site.onEnd(job -> drain.count(job, -1));
    Alarm next = site.alarm(() -> {});
    site.onPass(
        () -> {
          if (site.queue().size() > 0) {
            next.set(drain.times.around(site.now()).to());
          }
        });
  }

  /** Counts the cores that are booked through the next drain. */
  private static final class Drain {
    private final Site site;
    private final Jobs jobs;
    private final DailyTimes times;
    private final RunningJobs running;
    private long next = Long.MIN_VALUE;
    private long through;

    Drain(Site site, DailyTimes times) {
      this.site = site;
      this.times = times;
      jobs = site.jobs();
      running = site.running();
    }

    private int reaching(int job) {
      return jobs.start(job) + jobs.asked(job) > next ? jobs.cores(job) : 0;
    }

    void count(int job, int sign) {
      through += sign * reaching(job);
    }

    boolean allows(int job) {
      if (!times.bars(site.now(), jobs.asked(job))) {
        return true;
      }
      if (site.now() >= next) {
        next = times.around(site.now()).to();
        through = IntStream.range(0, running.size()).map(running::job).map(this::reaching).sum();
      }
      return through + jobs.cores(job) <= times.spare;
    }
  }
}
