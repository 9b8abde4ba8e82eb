package org.schedwright.simulator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.JobTable;

/**
 * All that one run is made from. It is filled in, and then handed to the {@link Simulator} once.
 */
public final class Simulation {
  /**
   * A run on several sites.
   *
   * @param widest the cores of the largest site
   */
  public record Sites(int widest, Function<Federation, Federation.Coordinator> coordinator) {}

  private final Plugins plugins;
  private final JobTable workload;
  private final Machine machine;
  private final PolicyConfig policy;
  private final long seed;
  private final List<UnaryOperator<JobSource>> sources = new ArrayList<>();
  private final List<UnaryOperator<Schedule>> endHooks = new ArrayList<>();
  private Optional<InitialState> state = Optional.empty();
  private final Map<Class<?>, Supplier<?>> shared = new HashMap<>();
  private Optional<Sites> sites = Optional.empty();

  public Simulation(
      Plugins plugins, JobTable workload, Machine machine, PolicyConfig policy, long seed) {
    this.plugins = plugins;
    this.workload = workload;
    this.machine = machine;
    this.policy = policy;
    this.seed = seed;
    workload.opening().ifPresent(time -> from(InitialState.recorded(workload, time)));
  }

  /**
   * By default the site is empty, or as recorded when the workload's time window opened. Several
   * sites begin empty.
   */
  public Simulation from(InitialState initial) {
    state = Optional.of(initial);
    return this;
  }

  /** Wraps the source of jobs so far. */
  public Simulation fedBy(UnaryOperator<JobSource> wrapper) {
    sources.add(wrapper);
    return this;
  }

  /**
   * What steps get when they ask for a {@linkplain SiteView#shared shared} object of that kind. It
   * is made on first use.
   */
  public <T> Simulation sharing(Class<T> kind, Supplier<T> maker) {
    shared.put(kind, maker);
    return this;
  }

  /** In place of the one machine. */
  public Simulation across(Sites several) {
    sites = Optional.of(several);
    return this;
  }

  /** Sees the finished schedule, and may return it with attachments. */
  public Simulation atEnd(UnaryOperator<Schedule> hook) {
    endHooks.add(hook);
    return this;
  }

  public Plugins plugins() {
    return plugins;
  }

  public JobTable workload() {
    return workload;
  }

  public Machine machine() {
    return machine;
  }

  public PolicyConfig policy() {
    return policy;
  }

  public long seed() {
    return seed;
  }

  public Optional<InitialState> state() {
    return state;
  }

  public List<UnaryOperator<JobSource>> sources() {
    return List.copyOf(sources);
  }

  public Map<Class<?>, Supplier<?>> shared() {
    return Map.copyOf(shared);
  }

  public Optional<Sites> sites() {
    return sites;
  }

  public List<UnaryOperator<Schedule>> endHooks() {
    return List.copyOf(endHooks);
  }
}
