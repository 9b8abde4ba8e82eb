package org.schedwright.sla.internal.audit;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.MathArrays;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.Pick;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Sorting;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.Unit;
import org.schedwright.sla.internal.contract.Agreements;

/** The late jobs of the lead scenario, and what else became of each class. */
public final class Violations {
  private static final List<Field> FATES =
      List.of(
          new Field("onTime", "On time", Unit.COUNT, "It kept every objective that covers it."),
          new Field("late", "Late", Unit.COUNT, "It ran, and missed an objective."),
          new Field(
              "neverStarted", "Never started", Unit.COUNT, "It was accepted, and counts as late."),
          new Field("downgraded", "Downgraded", Unit.COUNT, "It was admitted to a lower class."),
          new Field(
              "refused", "Refused", Unit.COUNT, "It was rejected under the terms of its class."),
          new Field(
              "uncovered",
              "No objective",
              Unit.COUNT,
              "It ran, and no objective for single jobs covers it."));

  private final FilteredResults results;
  private final Audit audit;

  public Violations(FilteredResults results) {
    this.results = results;
    audit = Audit.of(results, results.lead());
  }

  /** A grouping of the late jobs only. */
  private static Grouping late(Grouping all) {
    return new Grouping(
        all.name(),
        all.labels(),
        (shown, scenario) -> {
          IntPredicate late = lateIn(Span.ALWAYS).on(shown, scenario);
          IntUnaryOperator classes = all.classifier().on(shown, scenario);
          return row -> late.test(row) ? classes.applyAsInt(row) : -1;
        });
  }

  private static boolean isLate(Audit audit, int row) {
    return audit.lateness.asked(row) >= 0 && audit.inView.test(row) && audit.lateness.late(row) > 0;
  }

  /** The late jobs that arrived in a span. */
  public static Pick.Rule lateIn(Span span) {
    return (shown, scenario) -> {
      if (!Agreements.of(shown.get(scenario).schedule()).exist()) {
        return row -> false;
      }
      Audit own = Audit.of(shown, scenario);
      return row -> isLate(own, row) && span.contains(own.lateness.arrivals.get(row));
    };
  }

  /** By the class asked for. */
  public Grouping byClass() {
    List<String> labels = audit.classes();
    return new Grouping(
        Lateness.CLASS.label(),
        labels,
        (shown, scenario) -> {
          Agreements agreements = Agreements.of(shown.get(scenario).schedule());
          int[] places =
              IntStream.range(0, agreements.classes().size())
                  .map(index -> labels.indexOf(agreements.label(index)))
                  .toArray();
          return row ->
              row < agreements.asked().length && agreements.asked()[row] >= 0
                  ? places[agreements.asked()[row]]
                  : -1;
        });
  }

  /** The customers with the most late jobs, over all scenarios. */
  public Grouping lateByCustomer(int most) {
    Field customers = audit.agreements.classes().get(0).terms().customers();
    Grouping all = late(Grouping.byAllNames(results, customers));
    double[] counts =
        IntStream.range(0, results.size())
            .mapToObj(
                scenario -> all.sums(results, scenario, FilteredResults.Scope.FILTERED, row -> 1))
            .reduce(MathArrays::ebeAdd)
            .orElseThrow();
    List<String> worst =
        IntStream.range(0, counts.length)
            .filter(i -> counts[i] > 0)
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -counts[i]))
            .limit(most)
            .map(all.labels()::get)
            .toList();
    if (worst.isEmpty()) {
      throw new InputException("No job is late.");
    }
    return late(Grouping.byNames(customers, worst, false));
  }

  public static Grouping byLateness() {
    return late(
        Grouping.byDuration(
            Lateness.LATE.label(),
            (shown, scenario) -> Lateness.of(shown.get(scenario).index())::late));
  }

  /** The latest first. */
  public int[] lateJobs() {
    return Sorting.sorted(
        Rows.where(Rows.all(audit.agreements.asked().length), job -> isLate(audit, job)),
        job -> -(long) audit.lateness.late(job));
  }

  public DataTable table(int[] jobs) {
    DataTable all = JobColumns.of(audit.result.index());
    return new DataTable(
            "Late jobs",
            all.clock(),
            Stream.of(
                    "job",
                    Lateness.CLASS.id(),
                    audit.agreements.classes().get(0).terms().customers().id(),
                    Lateness.LATE.id(),
                    JobColumns.WAIT.id(),
                    JobColumns.CORES.id(),
                    JobColumns.ARRIVAL.id(),
                    JobColumns.REASON.id())
                .flatMap(id -> all.find(id).stream())
                .toList())
        .select(jobs);
  }

  /** A column of late jobs for each class that has an objective, by arrival. */
  public DataTable overTime(TimeBins bins) {
    List<String> classes = audit.classes();
    double[][] counts = new double[classes.size()][bins.count()];
    for (int job : lateJobs()) {
      int bin = bins.indexOf(audit.lateness.arrivals.get(job));
      if (bin >= 0) {
        counts[audit.agreements.granted()[job]][bin]++;
      }
    }
    List<Column> columns =
        audit.standings().stream()
            .map(one -> one.serviceClass)
            .distinct()
            .<Column>map(
                index ->
                    DoubleColumn.of(
                        new Field(classes.get(index), classes.get(index), Unit.COUNT, "Late jobs."),
                        counts[index]))
            .toList();
    if (columns.isEmpty()) {
      throw new InputException("No class has an objective. Add one in the contract's editor.");
    }
    return bins.table("Violations over time", results.clock(), columns);
  }

  private int fate(int job) {
    int granted = audit.agreements.granted()[job];
    double late = audit.lateness.late(job);
    boolean started = audit.result.attempts().started(job);
    if (granted != audit.agreements.asked()[job]) {
      return granted == Agreements.REFUSED ? 4 : 3;
    }
    if (Double.isNaN(late)) {
      return started ? 5 : -1;
    }
    if (late == 0) {
      return 0;
    }
    return started ? 1 : 2;
  }

  /**
   * A row for each class, and a column for each thing that can become of a job that asked for it.
   */
  public DataTable fates() {
    List<String> classes = audit.classes();
    double[][] counts = new double[classes.size()][FATES.size()];
    for (int job :
        Rows.where(
            Rows.all(audit.agreements.asked().length),
            job -> audit.lateness.asked(job) >= 0 && audit.inView.test(job) && fate(job) >= 0)) {
      counts[audit.lateness.asked(job)][fate(job)]++;
    }
    TableOf<Integer> table = TableOf.range(classes.size()).text(Lateness.CLASS, classes::get);
    FATES.forEach(field -> table.number(field, index -> counts[index][FATES.indexOf(field)]));
    return table.build("Jobs by class", results.clock());
  }
}
