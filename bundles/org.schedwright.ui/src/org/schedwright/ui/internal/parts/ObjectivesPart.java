package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.Optional;
import org.eclipse.swt.widgets.Composite;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.sla.AuditTables;
import org.schedwright.analysis.internal.sla.Violations;
import org.schedwright.model.table.Unit;
import org.schedwright.ui.internal.session.Attention;
import org.schedwright.ui.internal.session.Session;

/** How each objective fared, and the jobs that were late. */
public final class ObjectivesPart extends TablesPart {
  @Inject
  public ObjectivesPart(Composite parent, Session session) {
    super(
        parent,
        session,
        "objectives",
        new Page(
            "Overall", (scene, progress) -> new Content("", new AuditTables(scene).objectives())),
        new Page("Periods", (scene, progress) -> new Content("", new AuditTables(scene).periods())),
        new Page(
            "Classes",
            (scene, progress) ->
                new Content(
                    "In " + scene.get(scene.lead()).name() + ".", new Violations(scene).fates())),
        new Page("Late Jobs", (scene, progress) -> lateJobs(scene)));
  }

  private static Content lateJobs(Scene scene) {
    var violations = new Violations(scene);
    ScenarioResult lead = scene.get(scene.lead());
    int[] jobs = violations.lateJobs();
    return new Content(
        Unit.count(jobs.length, "job") + " in " + lead.name() + ". Open one to see why it waited.",
        violations.table(jobs),
        row -> Optional.of(new Attention.ChosenJob(lead.name(), lead.index().key(jobs[row]))));
  }
}
