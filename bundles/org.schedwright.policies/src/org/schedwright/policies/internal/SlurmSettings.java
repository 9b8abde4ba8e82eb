package org.schedwright.policies.internal;

import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/**
 * Keeps what an imported slurm.conf said and a replay does not model, so that an export can say it
 * again.
 */
public final class SlurmSettings extends AbstractPlugin implements Step {
  private static final Setting<String> LINES =
      Setting.text("lines", "Settings", "")
          .naming(Naming.REMARK)
          .help("As in slurm.conf, with blanks between them.");

  public SlurmSettings() {
    super(
        "slurm-settings",
        "Slurm's other settings",
        "Has no effect on a replay. They are kept for the export as slurm.conf.",
        LINES);
  }

  @Override
  public Stage stage() {
    return Stage.ADMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    // Only an export reads them.
  }
}
