package org.schedwright.ui.internal.charts;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Link;
import org.schedwright.ui.Ui;

/** Headings in a row, each of which opens its content below them. */
final class Folds {
  private final Composite headings;
  private final Composite content;
  private final Runnable onChange;
  private final Map<String, Link> links = new HashMap<>();
  private String open = "";

  Folds(Composite parent, Runnable onChange) {
    this.onChange = onChange;
    headings = Ui.flow(parent, 20);
    content = Ui.row(parent, 1, 0);
    Ui.show(content, false);
  }

  void add(String title, Consumer<Composite> builder) {
    Link link = Ui.named(Ui.link(headings, title, () -> toggle(title, builder)), "fold." + title);
    links.put(title, link);
    showState();
  }

  private void showState() {
    links.forEach(
        (title, link) ->
            link.setText(
                (title.equals(open) ? "▾ " : "▸ ")
                    + link.getText().substring(link.getText().indexOf("<a>"))));
  }

  private void toggle(String title, Consumer<Composite> builder) {
    if (content.isDisposed()) {
      return;
    }
    open = title.equals(open) ? "" : title;
    Stream.of(content.getChildren()).forEach(Control::dispose);
    if (!open.isEmpty()) {
      builder.accept(content);
    }
    Ui.show(content, !open.isEmpty());
    showState();
    onChange.run();
  }
}
