package org.example.width;

import java.util.Optional;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** A policy step that rejects wide jobs at submission. */
public final class WidthLimit extends AbstractPlugin implements Step {
  private static final Setting<Integer> MOST =
      Setting.integer("most", "Widest job", 64, 1, 1_000_000)
          .usually(1, 256)
          .unit("cores")
          .help("Wider jobs are rejected.");

  public WidthLimit() {
    super("width", "Width limit", "Rejects jobs that are too wide.", MOST);
  }

  @Override
  public Stage stage() {
    return Stage.ADMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    int most = settings.get(MOST);
    site.onAdmission(
        job -> site.jobs().cores(job) > most ? Optional.of("too wide") : Optional.empty());
  }
}
