package org.schedwright.policies.internal.backfill;

import java.util.List;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Conservative backfilling: every job holds a reservation, which only ever moves earlier. */
public final class Conservative extends AbstractPlugin implements Step {
  static final Field PROMISED_WAIT =
      new Field(
          "promisedWait",
          "Promised wait",
          Unit.DURATION,
          "The wait until the reservation that the job was given on arrival.");

  public Conservative() {
    super(
        "conservative",
        "Conservative backfill",
        "Gives each job its earliest fit on arrival, and moves reservations up when a job ends.");
  }

  @Override
  public Stage stage() {
    return Stage.BACKFILL;
  }

  @Override
  public List<Field> columns() {
    return List.of(PROMISED_WAIT);
  }

  @Override
  public void install(Site site, Settings settings) {
    new ReservationPlan(site).install();
  }
}
