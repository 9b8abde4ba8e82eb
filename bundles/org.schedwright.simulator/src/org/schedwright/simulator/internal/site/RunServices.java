package org.schedwright.simulator.internal.site;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.random.RandomAdaptor;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.RandomStreams;
import org.schedwright.simulator.Results;

/** What a run offers its plug-ins besides the site. */
public final class RunServices {
  public final Plugins plugins;
  public final Results results;
  private final long seed;
  private final Map<String, RandomGenerator> streams = new HashMap<>();
  private final Common common;

  /** Sets a site's streams apart from another's. */
  private final String suffix;

  /** What all sites of a run share. */
  private record Common(
      Map<Class<?>, Supplier<?>> given, BitSet refused, Map<Class<?>, Object> objects) {}

  public RunServices(
      Plugins plugins, long seed, Results results, Map<Class<?>, Supplier<?>> given) {
    this(plugins, seed, results, new Common(given, new BitSet(), new HashMap<>()), "");
  }

  private RunServices(Plugins plugins, long seed, Results results, Common common, String suffix) {
    this.plugins = plugins;
    this.seed = seed;
    this.results = results;
    this.common = common;
    this.suffix = suffix;
  }

  /** A federation's only site draws as the same cluster would. */
  public RunServices forSite(String name, boolean only, Results own) {
    return new RunServices(plugins, seed, own, common, only ? "" : " at " + name);
  }

  <T> T shared(Class<T> kind, Supplier<T> maker) {
    return kind.cast(
        common.objects.computeIfAbsent(
            kind, unseen -> common.given.getOrDefault(kind, maker).get()));
  }

  public RandomGenerator random(String purpose) {
    return streams.computeIfAbsent(
        purpose, unseen -> new RandomAdaptor(RandomStreams.of(seed, purpose + suffix)));
  }

  /** By the workload's number. */
  void refuse(int job) {
    common.refused.set(job);
  }

  /** By the workload's number. */
  public boolean isRefused(int job) {
    return common.refused.get(job);
  }
}
