package org.schedwright.learning.internal.ui;

import jakarta.inject.Inject;
import org.schedwright.learning.internal.study.LearnedSite;
import org.schedwright.learning.internal.study.LearningCharts;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.JobFields;
import org.schedwright.study.Study;
import org.schedwright.ui.Workbench;

/** The command that learns the open study's site. */
public final class LearningActions {
  private final Workbench window;

  @Inject
  public LearningActions(Workbench window) {
    this.window = window;
    window.command(
        "learn",
        () -> window.log().filter(log -> log.has(JobFields.START)).isPresent(),
        this::learn);
  }

  private void learn() {
    Study copy = window.copy();
    Plugins plugins = window.plugins();
    window.run(
        "Learning the site",
        "Cannot Learn the Site",
        progress -> new LearnedSite(plugins, copy, copy.isSizeGuessed(), progress),
        site -> {
          window.add("Learn the site", site::writeTo);
          window.reveal(LearningCharts.VIEW);
        });
  }
}
