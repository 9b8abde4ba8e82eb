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
  private final Map<Class<?>, Object> shared = new HashMap<>();

  Services(Plugins plugins, long seed, Results results, Agreements agreements) {
    this.plugins = plugins;
    this.seed = seed;
    this.results = results;
    grants = new Grants(agreements);
  }

  <T> T shared(Class<T> kind, Supplier<T> maker) {
    return kind.cast(shared.computeIfAbsent(kind, unseen -> maker.get()));
  }

  RandomGenerator random(String purpose) {
    return streams.computeIfAbsent(
        purpose, unseen -> new RandomAdaptor(RandomStreams.of(seed, purpose)));
  }
}
