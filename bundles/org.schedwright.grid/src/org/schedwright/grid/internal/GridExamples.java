package org.schedwright.grid.internal;

import java.util.List;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.study.Example;

/** The examples of grids. */
public final class GridExamples extends PluginGroup {
  public GridExamples() {
    super(Example.class, 30);
  }

  @Override
  protected List<Example> create() {
    return List.of(
        new Example(
            "wms",
            "A grid's workload management system",
            "Single jobs against collections, stale information, and a site that swallows jobs.") {},
        new Example(
            "csf",
            "Plug-in policies for a meta-scheduler",
            "Five stacks of plug-ins, on workflows whose data lies at a few sites.") {},
        new Example(
            "background",
            "Idle nodes that are not idle",
            "Background load on four resource items, and the weights that allow for it best.") {});
  }
}
