package org.schedwright.sla.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ResultTable;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.SweepTable;
import org.schedwright.analysis.Utilisation;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.audit.Audit;
import org.schedwright.sla.internal.audit.AuditTables;
import org.schedwright.sla.internal.audit.ClassDesign;
import org.schedwright.sla.internal.audit.Violations;
import org.schedwright.sla.internal.contract.Agreements;

/** Judges scenarios against their contracts. */
public final class ContractAnalysis extends AbstractPlugin implements Analysis {
  private static final String VIEW = "Objectives";

  public ContractAnalysis() {
    super("contracts", "Contracts", "How each objective fared, and what that earns and costs.");
  }

  @Override
  public int listPosition() {
    return 40;
  }

  /**
   * Enforcement may cost use without throwing work away, so useful use stands beside it in any
   * case.
   */
  @Override
  public Map<Metric, Double> measure(FilteredResults results, int scenario) {
    Agreements agreements = Agreements.of(results.get(scenario).schedule());
    Map<Metric, Double> values = new LinkedHashMap<>();
    if (agreements.enforced() || agreements.exist() && Utilisation.wastesWork(results, scenario)) {
      values.put(Metrics.USEFUL, Utilisation.useful(results, scenario));
    }
    values.putAll(agreements.exist() ? Audit.of(results, scenario).metrics() : Map.of());
    return values;
  }

  @Override
  public Map<Metric, Double> measureInDetail(FilteredResults results, int scenario) {
    return Agreements.of(results.get(scenario).schedule()).exist()
        ? Audit.of(results, scenario).details()
        : Map.of();
  }

  @Override
  public List<ResultTable> tables() {
    return List.of(
        ResultTable.of(
                new Place(VIEW, "Overall", 1),
                (results, progress) ->
                    new ResultTable.Content("", new AuditTables(results).objectives()))
            .exportedAs("objectives")
            .reportedAs("Contracts", "How each objective fared."),
        ResultTable.of(
            new Place(VIEW, "Periods", 2),
            (results, progress) -> new ResultTable.Content("", new AuditTables(results).periods())),
        ResultTable.of(
            new Place(VIEW, "Classes", 3),
            (results, progress) ->
                new ResultTable.Content(
                    "In " + results.get(results.lead()).name() + ".",
                    new Violations(results).fates())),
        ResultTable.of(new Place(VIEW, "Late Jobs", 4), (results, progress) -> lateJobs(results)));
  }

  private static ResultTable.Content lateJobs(FilteredResults results) {
    var violations = new Violations(results);
    ScenarioResult lead = results.get(results.lead());
    int[] jobs = violations.lateJobs();
    return new ResultTable.Content(
        Unit.count(jobs.length, "job") + " in " + lead.name() + ". Open one to see why it waited.",
        violations.table(jobs),
        row -> OptionalLong.of(lead.index().key(jobs[row])));
  }

  @Override
  public Optional<String> conclude(SweepTable sweep) {
    return ClassDesign.of(sweep).map(ClassDesign::statement);
  }

  @Override
  public List<String> views(FilteredResults results) {
    return results.all().stream().anyMatch(result -> Agreements.of(result.schedule()).exist())
        ? List.of("SLA", VIEW)
        : List.of();
  }

  @Override
  public List<Metric> headlines() {
    return List.of(Audit.ATTAINMENT, Audit.NET);
  }
}
