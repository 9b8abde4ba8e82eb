package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.Optional;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.Span;
import org.schedwright.analysis.internal.TimeSeries;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.widgets.FilterField;
import org.schedwright.ui.internal.widgets.Ui;

/** The shared filter and time window, in the tool bar. */
public final class FocusBar {
  @Inject
  public FocusBar(Composite parent, Session session) {
    var bar = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(8, 1).spacing(10, 0).applyTo(bar);
    Text filter = FilterField.create(bar, session, "filter");
    var buttons = new ToolBar(bar, SWT.FLAT);
    Ui.named(
        Ui.tool(
            buttons,
            "Worst Week",
            "Zoom to the week whose jobs waited longest in the selected scenario (Ctrl+K)",
            () -> zoomToWorstWeek(session)),
        "window.worst");
    ToolItem all =
        Ui.named(
            Ui.tool(
                buttons,
                "Whole Log",
                "Zoom out to all of the time (Ctrl+0)",
                () -> session.attention.setWindow(Span.ALWAYS)),
            "window.all");
    Label window = Ui.named(Ui.label(bar, ""), "window");
    GridDataFactory.swtDefaults().hint(400, SWT.DEFAULT).applyTo(window);
    Runnable refresh =
        () -> {
          Optional<Scene> scene = session.scenes.scene();
          Span chosen = session.attention.window();
          filter.setEnabled(session.document.isOpen());
          buttons.setEnabled(scene.isPresent());
          all.setEnabled(!chosen.equals(Span.ALWAYS));
          window.setText(
              scene
                  .map(
                      shown ->
                          chosen.equals(Span.ALWAYS)
                              ? "In a chart over time: wheel to zoom, drag to pan"
                              : chosen.format(shown.clock()))
                  .orElse(""));
          window.setForeground(chosen.equals(Span.ALWAYS) ? Ui.MUTED : Ui.INK);
        };
    session.scenes.changed.listen(bar, refresh);
    session.attention.sceneChanged.listen(bar, refresh);
    refresh.run();
  }

  public static void zoomToWorstWeek(Session session) {
    session
        .scenes
        .scene()
        .ifPresent(
            scene ->
                session.tasks.run(
                    "",
                    progress -> TimeSeries.worstWeek(scene),
                    session.attention::setWindow,
                    failure -> session.prompts.fail("Worst Week", failure)));
  }
}
