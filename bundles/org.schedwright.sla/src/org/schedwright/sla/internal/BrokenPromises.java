package org.schedwright.sla.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.audit.Audit;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.sla.internal.contract.ServiceClass;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;
import org.schedwright.study.Wording;

/** Finds a contract that is broken because no step of the policy looks at its classes. */
public final class BrokenPromises extends AbstractPlugin implements Remedy {
  public BrokenPromises() {
    super("promises", "Broken promises", "Enforces the classes of a contract that is broken.");
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    Agreements agreements = Agreements.of(inquiry.today().schedule());
    if (!agreements.exist() || Enforcement.isIn(inquiry.scenario())) {
      return List.of();
    }
    Map<Metric, Double> figures =
        Audit.of(FilteredResults.of(List.of(inquiry.today()), 0), 0).metrics();

    String seen =
        "Only "
            + Wording.about(figures.getOrDefault(Audit.ATTAINMENT, 1.0), Unit.FRACTION)
            + " of the promises to jobs are kept, and the policy treats all classes alike.";
    return figures.getOrDefault(Audit.VIOLATIONS, 0.0) == 0
        ? List.of()
        : List.of(
            new Symptom(
                "promises",
                seen,
                0.5,
                List.of(new Cure("Order the queue by class of service", Enforcement.steps())),
                Metrics.MEAN_WAIT,
                Optional.of(
                    new Grouping("Jobs", List.of("the best class"), BrokenPromises::inBestClass))));
  }

  /** By the run's own classes, since a repeat draws other jobs into a class that has a share. */
  private static IntUnaryOperator inBestClass(FilteredResults results, int scenario) {
    Agreements own = Agreements.of(results.get(scenario).schedule());
    Attempts attempts = results.get(scenario).attempts();
    int best = own.classes().stream().mapToInt(ServiceClass::priority).max().orElse(0);
    return row -> {
      int job = attempts.job(row);
      int asked = job < own.asked().length ? own.asked()[job] : -1;
      return asked >= 0 && own.classes().get(asked).priority() == best ? 0 : -1;
    };
  }
}
