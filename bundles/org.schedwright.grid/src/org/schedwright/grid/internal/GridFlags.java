package org.schedwright.grid.internal;

import java.util.List;
import java.util.Map;
import org.schedwright.cli.SimulateFlag;
import org.schedwright.cli.Terminal;
import org.schedwright.grid.internal.analysis.StageFit;
import org.schedwright.grid.internal.platform.GridPart;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.study.Study;

/** What grids add to the command that simulates. */
public final class GridFlags extends PluginGroup {
  public GridFlags() {
    super(SimulateFlag.class, 30);
  }

  @Override
  protected List<SimulateFlag> create() {
    return List.of(new Sites(), new FitWms());
  }

  private static final class Sites extends AbstractPlugin implements SimulateFlag {
    Sites() {
      super(
          "sites",
          "Sites",
          "Replay on a grid of the sites that the log names, sized by what they ran at once.");
    }

    @Override
    public Map<String, String> apply(Study study, Terminal terminal) {
      study.addPart(GridPart.FROM_LOG);
      return Map.of();
    }
  }

  private static final class FitWms extends AbstractPlugin implements SimulateFlag {
    FitWms() {
      super(
          "fit-wms",
          "Fit a WMS",
          "Give the policy glite the delays and failures that the log records.");
    }

    @Override
    public Map<String, String> apply(Study study, Terminal terminal) {
      Map<String, String> fitted = StageFit.of(study.log(Progress.NONE).jobs());
      fitted.forEach((path, value) -> terminal.warn("fitted: " + path + "=" + value));
      return fitted;
    }
  }
}
