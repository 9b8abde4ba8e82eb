package org.schedwright.sla.internal.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.IndexedSchedule;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.contract.ContractSettings;
import org.schedwright.sla.internal.contract.ServiceClass;

/** What the classes draw on their budgets, and what enforcing them costs in the lead scenario. */
public final class Costs {

  private Costs() {}

  /**
   * For each class with a budget, the part left at the end of each bin. Jobs are charged at their
   * arrival.
   */
  public static DataTable burnDown(FilteredResults results, TimeBins bins) {
    List<Column> columns = new ArrayList<>();
    for (int scenario : new AuditTables(results).scenarios()) {
      Audit audit = Audit.of(results, scenario);
      for (int index :
          Rows.where(
              Rows.all(audit.agreements.classes().size()),
              one -> audit.agreements.classes().get(one).budget() > 0)) {
        String label =
            audit.agreements.label(index)
                + (results.size() == 1 ? "" : " in " + audit.result.name());
        columns.add(
            DoubleColumn.of(
                new Field(label, label, Unit.FRACTION, "The part of its budget left."),
                left(audit, index, bins)));
      }
    }
    if (columns.isEmpty()) {
      throw new InputException("No class has a budget. Give one in the contract's editor.");
    }
    return bins.table("Budget burn-down", results.clock(), columns);
  }

  /** Whatever the filter and window, since every job draws on the budget. */
  private static double[] left(Audit audit, int index, TimeBins bins) {
    ServiceClass one = audit.agreements.classes().get(index);
    LongColumn arrivals = audit.lateness.arrivals;
    int[] jobs = Sorting.sorted(audit.lateness.members.get(index), arrivals::get);
    double[] used = new double[one.terms().periods()];
    double[] left = new double[bins.count()];
    int next = 0;
    for (int bin = 0; bin < left.length; bin++) {
      long end = bins.get(bin).to() - 1;
      for (; next < jobs.length && arrivals.get(jobs[next]) <= end; next++) {
        used[one.terms().budgetAt(arrivals.get(jobs[next]))] +=
            Audit.coreHours(audit.result.attempts(), jobs[next]);
      }
      left[bin] =
          one.terms().period(end) < 0
              ? Double.NaN
              : 1 - used[one.terms().budgetAt(end)] / one.budget();
    }
    return left;
  }

  public static boolean isEnforced(FilteredResults results) {
    return Audit.of(results, results.lead()).agreements.enforced();
  }

  /** The same scenario with no contract in force. The engine keeps it. */
  private static IndexedSchedule unenforced(ScenarioResult result, Progress progress) {
    return result.origin().without(ContractSettings.ID, progress);
  }

  /** The mean wait of each class, with and without enforcement. */
  public static DataTable waits(FilteredResults results, Progress progress) {
    Audit audit = Audit.of(results, results.lead());

    IndexedSchedule plain = unenforced(audit.result, progress);
    double[] before = audit.meanWaits(plain.schedule().attempts());
    double[] after = audit.meanWaits(audit.result.attempts());
    return TableOf.range(before.length)
        .text(Lateness.CLASS, audit.classes()::get)
        .number(
            new Field(
                "unenforced",
                "Not enforced",
                Unit.DURATION,
                "The mean wait under the same policy with no contract in force."),
            index -> before[index])
        .number(
            new Field("enforced", "Enforced", Unit.DURATION, "The mean wait in the scenario."),
            index -> after[index])
        .build("Cost of the guarantees", results.clock());
  }

  /** What enforcement does to the whole machine, in words. */
  public static String statement(ScenarioResult result, Progress progress) {
    return "In "
        + result.name()
        + ", useful utilisation goes from "
        + usefulWork(unenforced(result, progress))
        + " to "
        + usefulWork(result.index())
        + " over the whole log";
  }

  private static String usefulWork(IndexedSchedule index) {
    Attempts attempts = index.schedule().attempts();
    Span span = index.span();
    double available = index.schedule().use().installed(span.from(), span.to()) * span.length();
    double useful =
        IntStream.range(0, index.schedule().jobs().size())
                .mapToDouble(job -> Audit.coreHours(attempts, job))
                .sum()
            * Durations.HOUR;
    double lost =
        attempts.histories().entrySet().stream()
            .sorted(Map.Entry.comparingByKey())
            .mapToDouble(job -> (double) attempts.cores()[job.getKey()] * job.getValue().lost())
            .sum();
    return Unit.FRACTION.format(useful / available, LogClock.UNDATED)
        + (lost == 0
            ? ""
            : " (and "
                + Unit.FRACTION.format(lost / available, LogClock.UNDATED)
                + " thrown away)");
  }
}
