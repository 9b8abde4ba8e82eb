package org.schedwright.grid.internal.steps;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;

/** Keeps the tasks of an array together. */
public final class ArrayJobs extends AbstractPlugin implements BrokerStep {
  private static final Setting<Integer> BLOCK =
      Setting.integer("block", "Tasks per block", 10, 1, 1_000_000)
          .usually(1, 100)
          .help("So many tasks in a row go to the site that the first of them was given.");

  private record Block(int site, int tasks) {}

  public ArrayJobs() {
    super(
        "array",
        "Match: array jobs",
        "Deals an array out to the sites in blocks. The steps below it choose the site for each block.",
        BLOCK);
  }

  @Override
  public void installIn(Broker broker, Settings settings) {
    int size = settings.get(BLOCK);
    IntUnaryOperator arrays = broker.jobs().codes(JobFields.ARRAY);
    Map<Integer, Block> open = new HashMap<>();
    broker
        .route()
        .matchBy(
            (job, sites) ->
                Optional.ofNullable(open.get(arrays.applyAsInt(job)))
                    .ifPresent(block -> sites.prefer(site -> site == block.site)));
    broker
        .route()
        .onMatch(
            (job, site) -> {
              int array = arrays.applyAsInt(job);
              int tasks =
                  1
                      + Optional.ofNullable(open.remove(array))
                          .filter(block -> block.site == site)
                          .map(Block::tasks)
                          .orElse(0);
              if (array >= 0 && tasks < size) {
                open.put(array, new Block(site, tasks));
              }
            });
  }
}
