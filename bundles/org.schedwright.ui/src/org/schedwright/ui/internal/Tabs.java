package org.schedwright.ui.internal;

import jakarta.inject.Inject;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.analysis.Analysis;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;

/**
 * Keeps the centre to the views that the study has something for. Any other opens from the View
 * menu, and can be closed again.
 */
final class Tabs {
  private static final List<String> USUAL =
      Stream.of(
              "Answer",
              "Overview",
              "Utilisation",
              "Waiting",
              "Comparison",
              "Jobs",
              "Study",
              "What if",
              "Details")
          .map(Views::idOf)
          .toList();

  private final MApplication application;
  private final EModelService models;
  private final StudyDocument document;
  private final ShownResults shownResults;
  private final Views views;
  private final Logs logs;
  private final Tasks tasks;

  /** Each is offered once for a study, so that it stays closed. */
  private final Set<String> offered = new HashSet<>();

  @Inject
  Tabs(
      MApplication application,
      EModelService models,
      StudyDocument document,
      ShownResults shownResults,
      Views views,
      Logs logs,
      Tasks tasks) {
    this.application = application;
    this.models = models;
    this.document = document;
    this.shownResults = shownResults;
    this.views = views;
    this.logs = logs;
    this.tasks = tasks;
  }

  private static Stream<MPart> further(EModelService models, MUIElement layout) {
    return models.findElements(layout, null, MPart.class).stream()
        .filter(
            part ->
                !USUAL.contains(part.getElementId())
                    && !part.getElementId().equals(Views.idOf("Welcome")));
  }

  /** For the default layout. */
  static void hideFurther(EModelService models, MUIElement layout) {
    further(models, layout)
        .forEach(
            part -> {
              part.setCloseable(true);
              part.setToBeRendered(false);
            });
  }

  void start() {
    document.opened.listen(this::reset);
    shownResults.changed.listen(this::offerSoon);
    logs.changed.listen(this::offerSoon);
  }

  /** A tab has taken another's place. */
  void selected(@Nullable Object before, @Nullable Object now) {
    Predicate<@Nullable Object> isTall = tab -> tab instanceof MPart part && Views.isTall(part);
    if (isTall.test(before) || isTall.test(now)) {
      views.showTables(!isTall.test(now));
    }
  }

  void reset() {
    offered.clear();
    if (document.isOpen()) {
      views.reveal(View.COMPARISON);
      views.reveal(View.ANSWER);
      further(models, application.getChildren().get(0))
          .forEach(part -> part.setToBeRendered(false));
      offerSoon();
    }
  }

  /** A view takes a while to create, which should not add to the pause of what asked for it. */
  private void offerSoon() {
    tasks.later(1, this::offer);
  }

  private void offer() {
    Stream<String> ofFeatures =
        shownResults.latest().stream()
            .flatMap(
                results ->
                    document.plugins().all(Analysis.class).stream()
                        .flatMap(analysis -> analysis.views(results).stream()));
    Stream.concat(
            ofFeatures,
            Stream.of(
                document.study().getSweeps().isEmpty() ? "" : "Sweep",
                logs.troubles().isEmpty() ? "" : "Problems"))
        .filter(label -> document.isOpen() && offered.add(label))
        .forEach(
            label ->
                models
                    .findElements(application.getChildren().get(0), Views.idOf(label), MPart.class)
                    .forEach(part -> part.setToBeRendered(true)));
  }
}
