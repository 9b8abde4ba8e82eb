package org.schedwright.learning.ui.internal;

import jakarta.annotation.PostConstruct;
import jakarta.inject.Inject;
import org.schedwright.learning.internal.study.LearnedSite;
import org.schedwright.learning.internal.study.LearningCharts;
import org.schedwright.model.table.JobFields;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.session.Handlers;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.tasks.LatestTask;
import org.schedwright.ui.internal.tasks.Tasks;

/** The command that learns the open study's site. */
public final class LearningActions {
  private final Prompts prompts;
  private final StudyDocument document;
  private final StudyActions edits;
  private final Views views;
  private final LatestTask task;

  @Inject
  public LearningActions(
      Tasks tasks, Prompts prompts, StudyDocument document, StudyActions edits, Views views) {
    this.prompts = prompts;
    this.document = document;
    this.edits = edits;
    this.views = views;
    task = new LatestTask(tasks);
  }

  @PostConstruct
  void bind(Handlers handlers, Logs logs) {
    handlers.bind(
        "learn",
        () ->
            document.study().getWorkloads().stream()
                .limit(1)
                .flatMap(workload -> logs.log(workload).stream())
                .anyMatch(log -> log.jobs().has(JobFields.START)),
        this::learn);
    document.closing.listen(task::cancel);
  }

  private void learn() {
    OpenStudy copy = document.copy();
    boolean guessed = document.study().getPlatforms().get(0).isGuessed();
    prompts.tell("Learning the site… The Progress view can cancel it.");
    task.<LearnedSite>run(
        "Learning the site",
        progress -> new LearnedSite(copy.engine().plugins(), copy, guessed, progress),
        site -> {
          edits.add("Learn the site", () -> ((OpenScenario) site.writeTo(document.open())).model());
          prompts.tell("Learned the site. Change “calibrated” in the What-if view to get a range.");
          views.reveal(LearningCharts.VIEW);
        },
        failure -> prompts.fail("Cannot Learn the Site", failure));
  }
}
