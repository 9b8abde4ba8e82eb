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
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.internal.time.TimeSeries;
import org.schedwright.model.Span;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.StudyDocument;

/** The shared filter and time window, in the tool bar. */
public final class FocusBar {
  @Inject
  public FocusBar(
      Composite parent,
      Tasks tasks,
      Prompts prompts,
      StudyDocument document,
      Selection selection,
      ShownResults shownResults) {
    var bar = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(8, 1).spacing(10, 0).applyTo(bar);
    Text filter = FilterField.create(bar, selection, shownResults, "filter");
    var buttons = new ToolBar(bar, SWT.FLAT);
    Ui.named(
        Ui.tool(
            buttons,
            "Worst Week",
            "Zoom to the week whose jobs waited longest in the selected scenario (Ctrl+K)",
            () -> zoomToWorstWeek(tasks, prompts, selection, shownResults)),
        "window.worst");
    ToolItem all =
        Ui.named(
            Ui.tool(
                buttons,
                "Whole Log",
                "Zoom out to all of the time (Ctrl+0)",
                () -> selection.setWindow(Span.ALWAYS)),
            "window.all");
    Label window = Ui.named(Ui.label(bar, ""), "window");
    GridDataFactory.swtDefaults().hint(400, SWT.DEFAULT).applyTo(window);
    Runnable refresh =
        () -> {
          Optional<FilteredResults> results = shownResults.latest();
          Span chosen = selection.window();
          filter.setEnabled(document.isOpen());
          buttons.setEnabled(results.isPresent());
          all.setEnabled(!chosen.equals(Span.ALWAYS));
          window.setText(
              results
                  .map(
                      shown ->
                          chosen.equals(Span.ALWAYS)
                              ? "In a chart over time: wheel to zoom, drag to pan"
                              : chosen.format(shown.clock()))
                  .orElse(""));
          window.setForeground(chosen.equals(Span.ALWAYS) ? Ui.MUTED : Ui.INK);
        };
    shownResults.changed.listen(bar, refresh);
    selection.focusChanged.listen(bar, refresh);
    refresh.run();
  }

  public static void zoomToWorstWeek(
      Tasks tasks, Prompts prompts, Selection selection, ShownResults shownResults) {
    shownResults
        .latest()
        .ifPresent(
            results ->
                tasks.run(
                    "",
                    progress -> TimeSeries.worstWeek(results),
                    selection::setWindow,
                    failure -> prompts.fail("Worst Week", failure)));
  }
}
