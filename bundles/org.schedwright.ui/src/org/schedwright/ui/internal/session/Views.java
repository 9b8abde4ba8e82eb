package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.Locale;
import java.util.Optional;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.workbench.modeling.EPartService;

/** Brings the window's views to the front. */
public final class Views {
  public static final String PREFIX = "org.schedwright.ui.view.";
  private final IEclipseContext context;

  @Inject
  public Views(IEclipseContext context) {
    this.context = context;
  }

  /** A view's name in the application model. */
  public static String idOf(String label) {
    return PREFIX + label.toLowerCase(Locale.ROOT).replaceAll("[ _]", "");
  }

  public void reveal(View view) {
    reveal(view.name());
  }

  public void reveal(String label) {
    EPartService parts =
        context.get(MApplication.class).getChildren().get(0).getContext().get(EPartService.class);
    Optional.ofNullable(parts.findPart(idOf(label)))
        .ifPresent(part -> parts.showPart(part, EPartService.PartState.ACTIVATE));
  }
}
