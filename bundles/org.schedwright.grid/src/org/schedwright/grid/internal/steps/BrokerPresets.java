package org.schedwright.grid.internal.steps;

import java.util.stream.Stream;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.simulator.AbstractPreset;
import org.schedwright.simulator.PolicyConfig;

/** The named brokers. Their sites run EASY. */
public final class BrokerPresets {
  private BrokerPresets() {}

  private static PolicyConfig over(PluginConfig predictor, Stream<PluginConfig> broker) {
    return new PolicyConfig(
        Stream.concat(broker, Stream.of("order", "dispatch", "backfill").map(PluginConfig::of))
            .toList(),
        predictor);
  }

  /** A CSF queue that counts its own dispatches. */
  private abstract static class Csf extends AbstractPreset {
    Csf(String id, String label, String help, PluginConfig predictor, String... steps) {
      super(
          id,
          label,
          help,
          over(
              predictor,
              Stream.concat(
                  Stream.of(
                      PluginConfig.of("queue"),
                      PluginConfig.of("information")
                          .with(SiteInformation.COUNTS_OWN.key(), "true")),
                  Stream.of(steps).map(PluginConfig::of))));
    }
  }

  /** The WMS with its default rank. */
  public static final class Glite extends AbstractPreset {
    public Glite() {
      super(
          "glite",
          "gLite",
          "A grid's WMS, ranking sites by their estimated response time.",
          over(
              PolicyConfig.REQUEST, Stream.of("wms", "information", "rank").map(PluginConfig::of)));
    }
  }

  /** A queue with no plug-in. */
  public static final class RoundRobin extends Csf {
    public RoundRobin() {
      super(
          "round-robin",
          "Round robin",
          "A grid's CSF queue that takes the sites in turn.",
          PolicyConfig.REQUEST);
    }
  }

  /** By load. */
  public static final class LeastLoaded extends Csf {
    public LeastLoaded() {
      super(
          "least-loaded",
          "Least loaded",
          "A grid's CSF queue that takes the least loaded site.",
          PolicyConfig.REQUEST,
          "least-loaded");
    }
  }

  /** By predicted start. */
  public static final class EarliestStart extends Csf {
    public EarliestStart() {
      super(
          "earliest-start",
          "Earliest start",
          "A grid's CSF queue that takes the site with the first estimated start.",
          PolicyConfig.REQUEST,
          "earliest-start",
          "least-loaded");
    }
  }

  /** By predicted end. */
  public static final class FastestFinish extends Csf {
    public FastestFinish() {
      super(
          "fastest-finish",
          "Fastest finish",
          "A grid's CSF queue that takes the site with the first predicted end.",
          PluginConfig.of("last-two"),
          "fastest-finish",
          "least-loaded");
    }
  }

  /** The same, with background load. */
  public static final class Capability extends Csf {
    public Capability() {
      super(
          "capability",
          "Capability",
          "The same as fastest-finish, allowing for background load by a weight per item.",
          PluginConfig.of("last-two"),
          "capability",
          "least-loaded");
    }
  }
}
