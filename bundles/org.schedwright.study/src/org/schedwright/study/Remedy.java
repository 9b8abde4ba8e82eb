package org.schedwright.study;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.JobTable;

/**
 * Sees something amiss in a site, and offers changes for it. The question {@code findings} tries
 * them, and reports those that prove to help.
 */
public interface Remedy extends Plugin {
  /**
   * One way to mend something.
   *
   * @param what as a command, such as "Raise the limit to 36 GPUs"
   */
  record Cure(String what, Change change) {}

  /**
   * Something that is amiss.
   *
   * @param kind a short id, such as "limit"
   * @param seen what we saw, in a whole sentence that names no user
   * @param weight about which part of all waiting it may answer for. The heaviest is tried first.
   * @param cures the mildest first. With none, it is reported as it is.
   * @param metric what a cure must improve
   * @param victims the jobs for which it must do that, as the only class of a grouping. By default
   *     all.
   */
  record Symptom(
      String kind,
      String seen,
      double weight,
      List<Cure> cures,
      Metric metric,
      Optional<Grouping> victims) {
    public Symptom(String kind, String seen, double weight, List<Cure> cures) {
      this(kind, seen, weight, cures, Metrics.MEAN_WAIT, Optional.empty());
    }

    public Symptom judgedBy(Metric other) {
      return new Symptom(kind, seen, weight, cures, other, victims);
    }

    /** The test is of a job's row in a workload. */
    public Symptom hurting(String who, Function<JobTable, IntPredicate> test) {
      var grouping =
          new Grouping(
              "Jobs",
              List.of(who),
              (results, scenario) -> {
                IntPredicate isVictim = test.apply(results.get(scenario).jobs());
                Attempts attempts = results.get(scenario).attempts();
                return row -> isVictim.test(attempts.job(row)) ? 0 : -1;
              });
      return new Symptom(kind, seen, weight, cures, metric, Optional.of(grouping));
    }
  }

  /** It tries no change. A site in good order has no symptom. */
  List<Symptom> examine(Inquiry inquiry);

  /** True for one that looks at grids, and not at single clusters. */
  default boolean isForGrids() {
    return false;
  }
}
