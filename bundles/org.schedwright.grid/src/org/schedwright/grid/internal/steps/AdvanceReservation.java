package org.schedwright.grid.internal.steps;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Broker;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.GridSite;

/** Books part of a site ahead, and sends its owners' jobs there. */
public final class AdvanceReservation extends AbstractPlugin implements BrokerStep {
  private static final Setting<String> FOR =
      Setting.text("for", "Reserved for", "")
          .naming(Naming.listOf(JobFields.USER, JobFields.ACCOUNT))
          .help("Users, accounts or groups, with commas between them.");
  private static final Setting<String> SITE =
      Setting.text("site", "Site", "")
          .naming(Naming.like(JobFields.SITE))
          .help("Its name. Empty is the largest.");
  private static final Setting<Long> FROM =
      Setting.duration("from", "From", Durations.DAY, 0, Durations.MAX)
          .usually(0, 2 * Durations.WEEK)
          .help("After the first submission.");
  private static final Setting<Long> LENGTH =
      Setting.duration("length", "Length", Durations.DAY, Durations.SECOND, Durations.MAX)
          .usually(Durations.HOUR, Durations.WEEK)
          .help("How long it lasts.");
  private static final Setting<Integer> COUNT =
      Setting.integer("count", "Nodes or cores", 0, 0, 1_000_000_000)
          .usually(0, 512)
          .help("How many nodes, or cores of a site without node groups; 0 for all.");

  public AdvanceReservation() {
    super(
        "reservation",
        "Match: advance reservation",
        "Passes a reservation to a site, whose scheduler keeps it free. While it lasts, its owners' jobs go there.",
        FOR,
        SITE,
        FROM,
        LENGTH,
        COUNT);
  }

  @Override
  public void installIn(Broker broker, Settings settings) {
    List<GridSite> all = broker.sites();
    String name = settings.get(SITE);
    int chosen =
        IntStream.range(0, all.size())
            .boxed()
            .filter(site -> name.isEmpty() || all.get(site).name().equals(name))
            .max(Comparator.comparingInt(site -> all.get(site).cores()))
            .orElseThrow(
                () ->
                    new InputException(
                        "The reservation is at \"" + name + "\", which the platform lacks."));
    Set<String> owners = Set.copyOf(Setting.names(settings.get(FOR)));
    long from = broker.opening() + settings.get(FROM);
    long to = from + settings.get(LENGTH);
    broker.reserve(
        chosen,
        new Closure(
            Closure.Kind.RESERVATION,
            "advance reservation",
            "",
            0,
            settings.get(COUNT),
            from,
            to,
            owners));
    List<IntFunction<String>> names =
        Stream.of(JobFields.USER, JobFields.ACCOUNT, JobFields.GROUP)
            .map(broker.jobs()::texts)
            .toList();
    broker
        .route()
        .matchBy(
            (job, sites) -> {
              if (broker.now() >= from
                  && broker.now() < to
                  && names.stream().anyMatch(column -> owners.contains(column.apply(job)))) {
                sites.prefer(site -> site == chosen);
              }
            });
  }
}
