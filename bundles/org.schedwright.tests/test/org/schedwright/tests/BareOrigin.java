package org.schedwright.tests;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.Origin;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobTable;

/** For a schedule that was made from no study. */
record BareOrigin(JobTable jobs) implements Origin {
  @Override
  public Plugins plugins() {
    return Fixtures.PLUGINS;
  }

  @Override
  public JobTable workload(Progress progress) {
    return jobs;
  }

  @Override
  public Optional<PluginConfig> predictor() {
    return Optional.empty();
  }

  @Override
  public PluginConfig waitBound() {
    return PluginConfig.of("binomial");
  }

  @Override
  public <T> T cachedWithWorkload(Class<T> kind, Object key, Supplier<T> maker) {
    return maker.get();
  }

  @Override
  public IndexedSchedule without(String extension, Progress progress) {
    throw new InputException("There is no scenario to run again.");
  }

  @Override
  public Optional<PluginConfig> transform(String id) {
    return Optional.empty();
  }

  @Override
  public IndexedSchedule with(
      List<PluginConfig> transforms, List<PluginConfig> steps, Progress progress) {
    return without("", progress);
  }
}
