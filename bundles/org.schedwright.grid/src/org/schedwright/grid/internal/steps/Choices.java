package org.schedwright.grid.internal.steps;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.GridSite;
import org.schedwright.simulator.Jobs;

/** The steps that choose among sites by one simple rule. */
public final class Choices {
  private Choices() {}

  /** Keeps the sites at which a job costs least. */
  abstract static class ByCost extends AbstractPlugin implements BrokerStep {
    /** A job's cost at a site. */
    @FunctionalInterface
    interface Cost {
      double of(GridSite site, int cores, long expected);
    }

    ByCost(String id, String label, String help, Setting<?>... settings) {
      super(id, label, help, settings);
    }

    abstract Cost cost(Settings settings);

    @Override
    public void installIn(Broker broker, Settings settings) {
      Cost cost = cost(settings);
      Jobs jobs = broker.jobs();
      GridSite[] all = broker.sites().toArray(GridSite[]::new);
      broker
          .route()
          .matchBy(
              (job, sites) -> {
                int cores = jobs.cores(job);
                long expected = jobs.expected(job);
                sites.keepBest(site -> -cost.of(all[site], cores, expected));
              });
    }
  }

  /** By the cores in use or asked for. */
  public static final class LeastLoaded extends ByCost {
    public LeastLoaded() {
      super(
          "least-loaded",
          "Match: least loaded",
          "Keeps the sites with the fewest cores in use or waited for, over their size.");
    }

    @Override
    Cost cost(Settings settings) {
      return (site, cores, expected) ->
          (double) (site.cores() - site.freeCores() + site.waitingCores() + cores) / site.cores();
    }
  }

  /** By the expected work ahead. */
  public static final class EarliestStart extends ByCost {
    public EarliestStart() {
      super(
          "earliest-start",
          "Match: earliest start",
          "Keeps the sites at which the job should start first, by the expected run times of the jobs there.");
    }

    @Override
    Cost cost(Settings settings) {
      return (site, cores, expected) -> site.startDelay(cores);
    }
  }

  /** The same, and the job's own run. */
  public static final class FastestFinish extends ByCost {
    public FastestFinish() {
      super(
          "fastest-finish",
          "Match: fastest finish",
          "Keeps the sites at which the job should end first, by the predictor and their nominal speed.");
    }

    @Override
    Cost cost(Settings settings) {
      return (site, cores, expected) -> site.startDelay(cores) + expected / site.speed();
    }
  }

  /** The same, at a speed that allows for background load. */
  public static final class Capability extends ByCost {
    private static final List<Setting<Double>> WEIGHTS =
        Stream.of(ResourceItem.values())
            .map(
                item ->
                    Setting.number(item.id(), item.label() + " weight", 1, 0, 1000)
                        .usually(0, 10)
                        .help("Against the other three. With all at 0, the load is ignored."))
            .toList();

    public Capability() {
      super(
          "capability",
          "Match: capability",
          "As fastest finish, with each site's speed lowered by a weighted mean of its background loads. The weights change only the choice.",
          WEIGHTS.toArray(Setting<?>[]::new));
    }

    @Override
    Cost cost(Settings settings) {
      ResourceItem[] items = ResourceItem.values();
      double total = Math.max(Double.MIN_NORMAL, WEIGHTS.stream().mapToDouble(settings::get).sum());
      double[] weights =
          WEIGHTS.stream().mapToDouble(weight -> settings.get(weight) / total).toArray();
      return (site, cores, expected) -> {
        double idle = 1;
        for (int i = 0; i < items.length; i++) {
          idle -= weights[i] * site.load(items[i]);
        }
        return (site.startDelay(cores) + expected / site.speed()) / idle;
      };
    }
  }

  /** Any site. */
  public static final class AtRandom extends AbstractPlugin implements BrokerStep {
    public AtRandom() {
      super("random", "Match: random", "Draws one of the sites, each with the same chance.");
    }

    @Override
    public void installIn(Broker broker, Settings settings) {
      RandomGenerator random = broker.random("random site");
      broker
          .route()
          .matchBy((job, sites) -> sites.keepOnly((int) (random.nextDouble() * sites.size())));
    }
  }

  /** Near the job's data. */
  public static final class DataAware extends AbstractPlugin implements BrokerStep {
    private static final Setting<Long> PATIENCE =
        Setting.duration("patience", "Worth a wait of", Durations.HOUR, 0, Durations.MAX)
            .usually(0, 12 * Durations.HOUR)
            .help(
                "A site that has the data counts only if the job should start there within this.");

    public DataAware() {
      super(
          "data-aware",
          "Match: data-aware",
          "Keeps the sites that hold the job's data set, if any of them is free soon enough.",
          PATIENCE);
    }

    @Override
    public void installIn(Broker broker, Settings settings) {
      long patience = settings.get(PATIENCE);
      List<GridSite> all = broker.sites();
      broker
          .route()
          .matchBy(
              (job, sites) ->
                  sites.prefer(
                      site ->
                          all.get(site).hasDataOf(job)
                              && all.get(site).startDelay(broker.jobs().cores(job)) <= patience));
    }
  }
}
