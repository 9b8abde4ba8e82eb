package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.stream.Collectors;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;

/** What is being worked on, or what was done last. */
public final class StatusLine {
  @Inject
  public StatusLine(
      Composite parent, Prompts prompts, Simulations simulations, ShownResults shownResults) {
    var bar = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(8, 1).applyTo(bar);
    Label status = Ui.named(Ui.label(bar, " "), "status");
    GridDataFactory.fillDefaults().grab(true, false).hint(600, SWT.DEFAULT).applyTo(status);
    Runnable refresh =
        () -> {
          String running =
              simulations.running().stream()
                  .map(
                      scenario ->
                          scenario.getName()
                              + (simulations.progress(scenario).isEmpty()
                                  ? ""
                                  : " (" + simulations.progress(scenario) + ")"))
                  .collect(Collectors.joining(", "));
          String error = shownResults.filterError();
          String routine =
              running.isEmpty()
                  ? prompts.status()
                  : "Simulating " + running + "… The Progress view can cancel it.";
          status.setText(
              Ui.literal(error.isEmpty() ? routine : "The filter is not in force. " + error));
          status.setToolTipText(status.getText());
          status.setForeground(error.isEmpty() ? Ui.MUTED : Ui.WORSE);
        };
    prompts.statusChanged.listen(bar, refresh);
    shownResults.changed.listen(bar, refresh);
    Ui.everyHalfSecond(
        bar,
        () -> {
          if (!simulations.running().isEmpty()) {
            refresh.run();
          }
        });
    refresh.run();
  }
}
