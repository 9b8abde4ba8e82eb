package org.schedwright.sla.internal.contract;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;

/** What a contract is made of. Each declares its settings as a plug-in does. */
public enum Clause implements Plugin {
  TERMS(
      "Terms",
      "Whose jobs it covers, and when.",
      ClauseSettings.BY,
      ClauseSettings.CUSTOMERS,
      ClauseSettings.FROM,
      ClauseSettings.UNTIL,
      ClauseSettings.PERIOD,
      ClauseSettings.RENEWS,
      ClauseSettings.WATCHED,
      ClauseSettings.VALUE,
      ClauseSettings.SPREAD,
      ClauseSettings.OUTSIDE_PRICE,
      ClauseSettings.OUTSIDE_WAIT),
  CLASS(
      "Class",
      "A job gets the first class whose rule or names claim it, or else one by share. The last class gets the rest.",
      ClauseSettings.SHARE,
      ClauseSettings.PRIORITY,
      ClauseSettings.RESERVED,
      ClauseSettings.PRICE,
      ClauseSettings.BUDGET,
      ClauseSettings.OTHERWISE,
      ClauseSettings.NAMES,
      ClauseSettings.RULE),
  WAIT("Maximum wait", "Each job that waits longer is a violation.", ClauseSettings.WAIT),
  PERCENTILE(
      "Percentile of waits",
      "Each period in which too few jobs start in time is a violation.",
      ClauseSettings.WAIT,
      ClauseSettings.TARGET),
  GUARANTEE(
      "Guaranteed start",
      "A maximum wait that the step “Admit by contract” promises only where it can keep it.",
      ClauseSettings.WAIT),
  DEADLINE(
      "Deadline",
      "Each job that ends later, or is stopped by the site, is a violation.",
      ClauseSettings.WITHIN),
  SLOWDOWN(
      "Slowdown bound",
      "Each job with a higher bounded slowdown is a violation.",
      ClauseSettings.SLOWDOWN),
  SHARE(
      "Capacity share",
      "Each period in which the class gets too little of its entitlement is a violation.",
      ClauseSettings.CAPACITY,
      ClauseSettings.TARGET);

  private final String label;
  private final String help;
  private final List<Setting<?>> own;

  Clause(String label, String help, Setting<?>... own) {
    this.label = label;
    this.help = help;
    this.own = List.of(own);
  }

  public static List<Clause> objectives() {
    return List.of(values()).subList(WAIT.ordinal(), values().length);
  }

  public static Optional<Clause> objective(String id) {
    return objectives().stream().filter(kind -> kind.id().equals(id)).findFirst();
  }

  @Override
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String label() {
    return label;
  }

  @Override
  public String help() {
    return help;
  }

  @Override
  public List<Setting<?>> settings() {
    return compareTo(WAIT) < 0
        ? own
        : Stream.concat(
                own.stream(),
                Stream.of(
                    ClauseSettings.MAX_CORES,
                    ClauseSettings.MAX_TIME,
                    ClauseSettings.MAX_JOBS,
                    ClauseSettings.PENALTY,
                    ClauseSettings.HOURLY,
                    ClauseSettings.CAP))
            .toList();
  }

  /** With valid settings. */
  public Objective read(String id, Map<String, String> texts) {
    double bound =
        switch (this) {
          case DEADLINE -> ClauseSettings.WITHIN.read(texts);
          case SLOWDOWN -> ClauseSettings.SLOWDOWN.read(texts);
          case SHARE -> ClauseSettings.CAPACITY.read(texts) / 100;
          default -> ClauseSettings.WAIT.read(texts);
        };
    Objective.Kind kind = Objective.Kind.valueOf(name());
    return new Objective(
        id,
        kind,
        bound,
        kind.isPerPeriod() ? ClauseSettings.TARGET.read(texts) / 100 : 1,
        new Objective.Conditions(
            ClauseSettings.MAX_CORES.read(texts),
            ClauseSettings.MAX_TIME.read(texts),
            ClauseSettings.MAX_JOBS.read(texts)),
        new Objective.Penalty(
            ClauseSettings.PENALTY.read(texts),
            ClauseSettings.HOURLY.read(texts),
            ClauseSettings.CAP.read(texts)));
  }
}
