package org.schedwright.simulator.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.random.RandomAdaptor;
import org.schedwright.model.internal.result.Agreements;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.Results;

/** What a run offers its plug-ins besides the site. */
final class Services {
  final Plugins plugins;
  final Results results;
  final Grants grants;
  private final long seed;
  private final Map<String, RandomGenerator> streams = new HashMap<>();
  private final Map<Class<?>, Object> shared;

  /** Sets a site's streams apart from another's. */
  private final String suffix;

  Services(Plugins plugins, long seed, Results results, Agreements agreements) {
    this(plugins, seed, results, new Grants(agreements), new HashMap<>(), "");
  }

  private Services(
      Plugins plugins,
      long seed,
      Results results,
      Grants grants,
      Map<Class<?>, Object> shared,
      String suffix) {
    this.plugins = plugins;
    this.seed = seed;
    this.results = results;
    this.grants = grants;
    this.shared = shared;
    this.suffix = suffix;
  }

  /** A grid's only site draws as the same cluster would. */
  Services forSite(String name, boolean only, Results own) {
    return new Services(plugins, seed, own, grants, shared, only ? "" : " at " + name);
  }

  <T> T shared(Class<T> kind, Supplier<T> maker) {
    return kind.cast(shared.computeIfAbsent(kind, unseen -> maker.get()));
  }

  RandomGenerator random(String purpose) {
    return streams.computeIfAbsent(
        purpose, unseen -> new RandomAdaptor(RandomStreams.of(seed, purpose + suffix)));
  }
}
