package org.schedwright.study.internal;

import java.util.Optional;
import org.schedwright.analysis.internal.Forecasts;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.Predictions;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.internal.result.WaitBounds;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.DataTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.internal.Hindcast;

/** A scenario's forecasts, from the engine's caches. */
record EngineForecasts(Engine engine, ScenarioSpec spec, Schedule schedule) implements Forecasts {
  @Override
  public Optional<PluginConfig> predictor() {
    return spec.run().policy().map(PolicyConfig::predictor);
  }

  @Override
  public Predictions runTimes(Progress progress) {
    return engine.predictions(spec.run().workload(), predictor().orElseThrow(), progress);
  }

  @Override
  public Optional<DataTable> cases(int job, Progress progress) {
    return hindcast(progress).explain(predictor().orElseThrow(), job);
  }

  @Override
  public WaitBounds waits(Progress progress) {
    return engine.bounds(
        spec, () -> hindcast(progress).bound(spec.waitBound(), schedule.attempts()));
  }

  private Hindcast hindcast(Progress progress) {
    return new Hindcast(
        engine.plugins(), engine.workload(spec.run().workload(), progress), progress);
  }
}
