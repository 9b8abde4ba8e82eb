package org.schedwright.forecast.internal.futures;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.WaitCause;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.JobQueue;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/**
 * The step that a forecast adds before those that start jobs. It keeps the order of a listing of
 * the queue, and notes why each job waits at first.
 */
public final class Onlooker extends AbstractPlugin implements Step {

  static final Field OBSTACLE =
      new Field(
          "obstacle",
          "Obstacle",
          Unit.IDENTIFIER,
          "The ordinal of the cause for which the job waits at first.");
  static final Setting<Long> NOW =
      Setting.large("now", "Now", 0, -Durations.MAX, 10 * Durations.MAX)
          .help("The moment of the forecast.");
  static final String ID = "forecast-onlooker";

  Onlooker() {
    super(ID, "Onlooker", "Takes part in a forecast's replays.", NOW);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public List<Field> columns() {
    return List.of(OBSTACLE);
  }

  @Override
  public void install(Site site, Settings settings) {
    long now = settings.get(NOW);
    DoubleColumn.Builder obstacles = site.results().column(OBSTACLE);
    var seen = new AtomicBoolean();
    if (site.jobs().fields().contains(JobFields.LISTED_PRIORITY)) {
      IntToDoubleFunction priority = site.jobs().numbers(JobFields.LISTED_PRIORITY);
      site.onPass(() -> keepListedOrder(site.queue(), priority));
    }
    site.onPass(
        () -> {
          if (site.now() >= now && !seen.getAndSet(true)) {
            for (int job : site.queue().toArray()) {
              obstacles.set(job, obstacle(site, job).ordinal());
            }
          }
        });
  }

  private static WaitCause obstacle(Site site, int job) {
    if (!site.isAllowed(job)) {
      return WaitCause.LIMIT;
    }
    return site.fits(job) ? WaitCause.PRIORITY : WaitCause.RESOURCES;
  }

  /**
   * The listed jobs share out their places by their priority. Later ones stay where the policy puts
   * them.
   */
  private static void keepListedOrder(JobQueue queue, IntToDoubleFunction priority) {
    int[] order = queue.toArray();
    int[] listed = Rows.where(order, job -> !Double.isNaN(priority.applyAsDouble(job)));
    int[] ranked = Sorting.sorted(listed, job -> -(long) priority.applyAsDouble(job));
    if (!Arrays.equals(listed, ranked)) {
      Map<Integer, Integer> places = new HashMap<>();
      int next = 0;
      for (int job : order) {
        places.put(Double.isNaN(priority.applyAsDouble(job)) ? job : ranked[next++], places.size());
      }
      queue.sortBy(job -> places.getOrDefault(job, 0));
    }
  }
}
