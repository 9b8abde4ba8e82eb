package org.schedwright.energy.internal.steps;

import java.util.List;
import org.schedwright.energy.internal.model.PowerModel;
import org.schedwright.energy.internal.model.PowerPart;
import org.schedwright.energy.internal.series.HourlySeries;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Runs jobs slower, at less power. */
public final class SlowDown extends AbstractPlugin implements Step {
  public static final Field POWER =
      new Field(
          "powerFactor",
          "Power factor",
          Unit.FRACTION,
          "The part of its usual draw above idle that a slowed job has.");
  private static final Setting<Double> SPEED =
      Setting.number("speed", "Speed", 0.9, 0.05, 1)
          .usually(0.5, 1)
          .unit("×")
          .help("A slowed job is still killed at its time limit.");
  private static final Setting<Double> DRAW =
      Setting.number("power", "Draw above idle", 0.7, 0, 1)
          .unit("×")
          .help("At that speed. The default is an assumption: about the cube of the speed.");
  private static final Setting<Double> ABOVE =
      Setting.number("above", "Only at a price above", 0, 0, 1e9)
          .usually(0, 0.5)
          .help("For a kWh, when the job starts; 0 for always.");

  public SlowDown() {
    super("slow-down", "Run slower", "Runs jobs slower, at less power.", SPEED, DRAW, ABOVE);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public List<Field> columns() {
    return List.of(POWER);
  }

  @Override
  public void install(Site site, Settings settings) {
    double above = settings.get(ABOVE);
    HourlySeries price =
        above == 0
            ? HourlySeries.constant(1)
            : PowerModel.of(site.machine(), site.jobs().clock())
                .price
                .orElseThrow(
                    () ->
                        new InputException(
                            "Slowing down by price needs one. Set " + PowerPart.PATH + "price."))
                .series();
    DoubleColumn.Builder factors = site.results().column(POWER);
    site.onStart(
        job -> {
          if (price.at(site.now()) > above) {
            site.stretch(job, 1 / settings.get(SPEED));
            factors.set(job, settings.get(DRAW));
          }
        });
  }
}
