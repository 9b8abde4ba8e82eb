package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.widgets.WorkBar;

/** What is being worked on, or what was done last. */
public final class StatusLine {
  @Inject
  public StatusLine(Composite parent, Tasks tasks, Prompts prompts, ShownResults shownResults) {
    var bar = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).margins(8, 0).applyTo(bar);
    Label status = Ui.named(Ui.label(bar, " "), "status");
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(600, SWT.DEFAULT)
        .applyTo(status);
    // The line is as high as the bar's button, so that nothing moves when work begins.
    Composite place = Ui.row(bar, 1, 0);
    Composite work = new WorkBar(place, tasks, "work").control();
    GridDataFactory.fillDefaults()
        .hint(640, work.computeSize(SWT.DEFAULT, SWT.DEFAULT).y)
        .applyTo(place);
    Runnable refresh =
        () -> {
          String error = shownResults.filterError();
          status.setText(
              Ui.literal(
                  error.isEmpty() ? prompts.status() : "The filter is not in force. " + error));
          status.setToolTipText(status.getText());
          status.setForeground(error.isEmpty() ? Ui.MUTED : Ui.WORSE);
        };
    prompts.statusChanged.listen(bar, refresh);
    shownResults.changed.listen(bar, refresh);
    refresh.run();
  }
}
