package org.schedwright.grid.internal.steps;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.FastMath;
import org.schedwright.formula.Formula;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.Candidates;
import org.schedwright.simulator.GridSite;
import org.schedwright.simulator.JobVariables;

/** Requirements and Rank, as formulas. */
public final class Matchmaking extends AbstractPlugin implements BrokerStep {
  private static final Field NAME = new Field("site", "Site", Unit.TEXT, "The site's name.");
  private static final Map<Field, ToDoubleFunction<GridSite>> ATTRIBUTES = new LinkedHashMap<>();

  static {
    attribute(
        "responseTime",
        "The site's estimate of the wait, in seconds.",
        site -> site.responseTime() / Durations.SECOND);
    attribute("siteCores", "All of the site's cores.", GridSite::cores);
    attribute("freeCores", "The site's free cores.", GridSite::freeCores);
    attribute("waitingJobs", "The jobs in the site's queue.", GridSite::waitingJobs);
    attribute("runningJobs", "The jobs that run at the site.", GridSite::runningJobs);
    attribute("speed", "The site's nominal speed.", GridSite::speed);
    Stream.of(ResourceItem.values())
        .forEach(
            item ->
                attribute(
                    item.id() + "Load",
                    "The site's background load on it, from 0 to 1.",
                    site -> site.load(item)));
  }

  private static final List<Field> VARIABLES =
      Stream.of(ATTRIBUTES.keySet(), List.of(NAME), JobVariables.FIXED)
          .<Field>flatMap(Collection::stream)
          .toList();
  private static final Setting<Formula> REQUIREMENTS =
      Formula.setting("requirements", "Requirements", "1", VARIABLES)
          .help("A site must make this true. 1 allows any that is large enough.");
  private static final Setting<Formula> RANK =
      Formula.setting("rank", "Rank", "-responseTime", VARIABLES)
          .help("The sites with the highest value remain.");
  private static final Setting<Boolean> FUZZY =
      Setting.flag("fuzzy", "FuzzyRank", false)
          .help("Draws a site, favouring those of a rank above the mean.");
  private static final Setting<Double> FACTOR =
      Setting.number("factor", "Fuzzy factor", 1, 0, 1e6)
          .usually(0, 2)
          .help("A site's chance goes with atan(factor × (rank − mean rank)) + π/2.");

  public Matchmaking() {
    super(
        "rank",
        "Match: requirements and rank",
        "Keeps the sites that meet the requirements, and of those the best by rank.",
        REQUIREMENTS,
        RANK,
        FUZZY,
        FACTOR);
  }

  private static void attribute(String id, String help, ToDoubleFunction<GridSite> value) {
    ATTRIBUTES.put(new Field(id, id, Unit.NUMBER, help), value);
  }

  /** Each rank's chance under FuzzyRank. */
  static double[] chances(double[] ranks, double factor) {
    double mean = Arrays.stream(ranks).filter(Double::isFinite).average().orElse(0);
    double[] weights =
        Arrays.stream(ranks)
            .map(
                rank ->
                    Double.isNaN(rank) ? 0 : FastMath.atan(factor * (rank - mean)) + Math.PI / 2)
            .toArray();
    double total = Arrays.stream(weights).sum();
    return Arrays.stream(weights).map(weight -> weight / total).toArray();
  }

  @Override
  public void installIn(Broker broker, Settings settings) {
    int[] current = {0};
    Formula.Values values = values(broker, () -> current[0]);
    IntToDoubleFunction requirements = settings.get(REQUIREMENTS).bind(values);
    IntToDoubleFunction rank = settings.get(RANK).bind(values);
    boolean selective = !settings.get(REQUIREMENTS).toString().equals(REQUIREMENTS.defaultText());
    boolean fuzzy = settings.get(FUZZY);
    double factor = settings.get(FACTOR);
    RandomGenerator random = broker.random("FuzzyRank");
    broker
        .route()
        .matchBy(
            (job, sites) -> {
              current[0] = job;
              if (selective) {
                sites.keep(site -> Formula.isTrue(requirements.applyAsDouble(site)));
              }
              if (fuzzy && sites.size() > 0) {
                draw(
                    sites,
                    chances(
                        IntStream.range(0, sites.size())
                            .map(sites::site)
                            .mapToDouble(rank)
                            .toArray(),
                        factor),
                    random.nextDouble());
              } else {
                sites.keepBest(rank);
              }
            });
  }

  private static void draw(Candidates sites, double[] chances, double uniform) {
    int place = 0;
    for (double left = uniform; place < chances.length - 1 && left >= chances[place]; place++) {
      left -= chances[place];
    }
    sites.keepOnly(place);
  }

  /** The subject is a site, and the job's own variables are those of the one being matched. */
  private static Formula.Values values(Broker broker, IntSupplier job) {
    var variables = new JobVariables(broker);
    GridSite[] sites = broker.sites().toArray(GridSite[]::new);
    return Formula.Values.of(
        id ->
            ATTRIBUTES.keySet().stream()
                .filter(field -> field.id().equals(id))
                .map(ATTRIBUTES::get)
                .findFirst()
                .<IntToDoubleFunction>map(attribute -> site -> attribute.applyAsDouble(sites[site]))
                .orElseGet(
                    () -> {
                      IntToDoubleFunction own = variables.number(id);
                      return site -> own.applyAsDouble(job.getAsInt());
                    }),
        id -> {
          if (id.equals(NAME.id())) {
            return site -> sites[site].name();
          }
          IntFunction<String> own = variables.text(id);
          return site -> own.apply(job.getAsInt());
        });
  }
}
