package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MPartStack;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.e4.ui.workbench.modeling.EPartService;

/** Brings the window's views to the front. */
public final class Views {
  public static final String PREFIX = "org.schedwright.ui.view.";
  private static final List<String> TABLES =
      List.of("org.schedwright.ui.stack.tables", "org.schedwright.ui.stack.details");
  private final IEclipseContext context;

  @Inject
  public Views(IEclipseContext context) {
    this.context = context;
  }

  /** A view's name in the application model. */
  public static String idOf(String label) {
    return PREFIX + label.toLowerCase(Locale.ROOT).replaceAll("[ _]", "");
  }

  /** True for a view that takes the tables' room too. */
  public static boolean isTall(MPart part) {
    return Stream.of(View.ANSWER, View.DEBUGGER)
        .anyMatch(view -> idOf(view.name()).equals(part.getElementId()));
  }

  public void reveal(View view) {
    reveal(view.name());
  }

  /** The view that has the focus. */
  public Optional<MPart> active() {
    return Optional.ofNullable(parts().getActivePart());
  }

  private EPartService parts() {
    return context
        .get(MApplication.class)
        .getChildren()
        .get(0)
        .getContext()
        .get(EPartService.class);
  }

  public void reveal(String label) {
    EPartService parts = parts();
    Optional.ofNullable(parts.findPart(idOf(label)))
        .ifPresent(
            part -> {
              if (isTall(part) || tables().anyMatch(stack -> stack.getChildren().contains(part))) {
                showTables(!isTall(part));
              }
              parts.showPart(part, EPartService.PartState.ACTIVATE);
            });
  }

  private Stream<MPartStack> tables() {
    MWindow window = context.get(MApplication.class).getChildren().get(0);
    return TABLES.stream()
        .flatMap(
            id ->
                context
                    .get(EModelService.class)
                    .findElements(window, id, MPartStack.class)
                    .stream());
  }

  /** An answer and the first page have the tables' room, until the user turns to scenarios. */
  public void showTables(boolean shown) {
    tables().forEach(stack -> stack.setVisible(shown));
  }
}
