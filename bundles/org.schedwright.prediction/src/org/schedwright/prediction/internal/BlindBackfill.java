package org.schedwright.prediction.internal;

import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Wording;

/**
 * Finds time limits so far above the run times that backfilling would do better with predictions.
 */
public final class BlindBackfill extends AbstractPlugin implements Remedy {
  /** Jobs anywhere use a third of their time limit, so only far less is a symptom. */
  private static final double USED = 0.18;

  public BlindBackfill() {
    super("predictions", "Blind backfill", "Plans with predicted run times.");
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    JobTable jobs = inquiry.today().jobs();
    int[] limited =
        Rows.where(
            inquiry.today().index().started(),
            row -> row < jobs.size() && jobs.longs(JobFields.LIMIT).get(row) > 0);
    double used =
        StatUtils.sum(Rows.values(limited, inquiry.today().attempts()::ran))
            / StatUtils.sum(Rows.values(limited, jobs.longs(JobFields.LIMIT)::number));
    boolean predicts =
        inquiry
            .scenario()
            .policy()
            .filter(policy -> !policy.predictor().equals(PolicyConfig.REQUEST))
            .isPresent();
    return used < USED && !predicts && jobs.has(JobFields.USER)
        ? List.of(
            new Symptom(
                "predictions",
                "Jobs run for "
                    + Wording.about(used, Unit.FRACTION)
                    + " of their time limits, and the scheduler plans with those limits.",
                0.1,
                List.of(
                    new Cure(
                        "Plan with the mean of each user's last two run times",
                        Change.of("last-two", Map.of(SettingPaths.PREDICTOR, "last-two"))))))
        : List.of();
  }
}
