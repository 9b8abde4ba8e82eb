package org.schedwright.ui.internal;

import jakarta.inject.Inject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.eclipse.core.runtime.ILog;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspective;
import org.eclipse.e4.ui.model.application.ui.advanced.MPerspectiveStack;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.e4.ui.workbench.modeling.EPartService;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;

/** Switches between the welcome page and the study's views, whose layout e4 remembers. */
final class Layouts {
  static final String TITLE = "Schedwright";
  private static final String PREFIX = "org.schedwright.ui.";
  private static final String WELCOME = PREFIX + "perspective.welcome";
  private static final String STUDY = PREFIX + "perspective.study";

  private final MApplication application;
  private final EModelService models;
  private final StudyDocument document;
  private final Views views;
  private final MWindow window;
  private final MPerspectiveStack stack;

  @Inject
  Layouts(MApplication application, EModelService models, StudyDocument document, Views views) {
    new PluginViews(application, models, document.plugins())
        .add(models.findSnippet(application, STUDY));
    Tabs.hideFurther(models, models.findSnippet(application, STUDY));
    this.application = application;
    this.models = models;
    this.document = document;
    this.views = views;
    window = application.getChildren().get(0);
    window.setLabel(TITLE);
    stack = (MPerspectiveStack) models.find(PREFIX + "perspectives", window);
    if (models.find(STUDY, stack) == null) {
      addDefault();
    }
    // The study's views take a second or two to create. Before the window opens, nobody waits for
    // them.
    stack.setSelectedElement(perspective(STUDY));
  }

  /**
   * A saved layout would hide the views and menus of a newer version or of a new plug-in, so it is
   * kept only for what wrote it.
   */
  static void dropIfOutdated(Path workspace, Plugins plugins) {
    Path stamp = workspace.resolve("layout.version");
    try (InputStream model = Layouts.class.getResourceAsStream("/Application.e4xmi")) {
      String version =
          Integer.toHexString(
              Objects.hash(
                  Arrays.hashCode(model.readAllBytes()),
                  PluginViews.ofCharts(plugins),
                  PluginViews.ofTables(plugins)));
      if (Files.notExists(stamp) || !Files.readString(stamp).equals(version)) {
        Files.deleteIfExists(
            workspace.resolve(".metadata/.plugins/org.eclipse.e4.workbench/workbench.xmi"));
        Files.createDirectories(workspace);
        Files.writeString(stamp, version);
      }
    } catch (IOException e) {
      ILog.of(Layouts.class).warn("The saved layout cannot be checked", e);
    }
  }

  private MPerspective perspective(String id) {
    return (MPerspective) models.find(id, stack);
  }

  private void addDefault() {
    stack.getChildren().add((MPerspective) models.cloneSnippet(application, STUDY, window));
  }

  private EPartService parts() {
    return window.getContext().get(EPartService.class);
  }

  void follow() {
    MPerspective wanted = perspective(document.isOpen() ? STUDY : WELCOME);
    if (stack.getSelectedElement() != wanted) {
      parts().switchPerspective(wanted);
      if (document.isOpen()) {
        views.reveal(View.STUDY);
      }
    }
  }

  void reset() {
    MPerspective old = perspective(STUDY);
    parts().switchPerspective(perspective(WELCOME));
    // Also removes the trim of minimised stacks.
    models.resetPerspectiveModel(old, window);
    old.setToBeRendered(false);
    stack.getChildren().remove(old);
    addDefault();
    follow();
  }
}
