package org.schedwright.simulator.internal;

import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.random.RandomAdaptor;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.Results;

/** What a run offers its plug-ins besides the site. */
final class Services {
  final Plugins plugins;
  final Results results;
  private final long seed;
  private final Map<String, RandomGenerator> streams = new HashMap<>();

  Services(Plugins plugins, long seed, Results results) {
    this.plugins = plugins;
    this.seed = seed;
    this.results = results;
  }

  RandomGenerator random(String purpose) {
    return streams.computeIfAbsent(
        purpose, unseen -> new RandomAdaptor(RandomStreams.of(seed, purpose)));
  }
}
