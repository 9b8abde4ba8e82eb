package org.schedwright.ui.internal.widgets;

import java.util.List;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.ProgressBar;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;

/**
 * Shows the latest long work with a bar and a Cancel button, and takes no room while there is none.
 */
public final class WorkBar {
  private static final int STEPS = 1000;

  private final Tasks tasks;
  private final Composite row;
  private final Label label;
  private final ProgressBar bar;

  public WorkBar(Composite parent, Tasks tasks, String id) {
    this.tasks = tasks;
    row = Ui.row(parent, 3, 0);
    label = Ui.named(Ui.paragraph(row, "", Ui.MUTED), id + ".text");
    bar = new ProgressBar(row, SWT.SMOOTH);
    bar.setMaximum(STEPS);
    GridDataFactory.swtDefaults().hint(180, SWT.DEFAULT).applyTo(bar);
    Ui.named(
        Ui.button(
            row,
            "Cancel",
            () -> tasks.lasting().stream().findFirst().ifPresent(Tasks.Work::cancel)),
        id + ".cancel");
    Ui.show(row, false);
    Ui.everyHalfSecond(row, this::refresh);
  }

  public Composite control() {
    return row;
  }

  private void refresh() {
    List<Tasks.Work> works = tasks.lasting();
    works.stream()
        .findFirst()
        .ifPresent(
            work -> {
              Ui.setText(
                  label,
                  work.describe()
                      + (works.size() > 1 ? " (and " + (works.size() - 1) + " more)" : ""));
              bar.setSelection((int) (STEPS * work.done()));
            });
    Ui.show(row, !works.isEmpty());
  }
}
