package org.schedwright.ui.internal.parts;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;

/** Edits the shared filter as the user types. */
public final class FilterField {
  private static final String HELP =
      """
      Shows only the jobs that match, in every view. All terms must hold.
      user=12,31   queue:short   state!=completed
      cores>=16   wait>1h   run<10min   backfilled=yes
      A bare word matches a job's id or any of its names.\
      """;

  private FilterField() {}

  public static Text create(
      Composite parent, Selection selection, ShownResults shownResults, String id) {
    Text text = Ui.named(new Text(parent, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL), id);
    text.setMessage("Filter, as in user=12 wait>1h");
    text.setToolTipText(HELP);
    text.setText(selection.filter());
    GridDataFactory.swtDefaults().hint(230, SWT.DEFAULT).applyTo(text);
    text.addListener(SWT.Modify, event -> selection.setFilter(text.getText()));
    selection.focusChanged.listen(
        text,
        () -> {
          if (!text.getText().equals(selection.filter())) {
            text.setText(selection.filter());
          }
        });
    shownResults.changed.listen(
        text, () -> text.setForeground(shownResults.filterError().isEmpty() ? null : Ui.WORSE));
    return text;
  }
}
