package org.schedwright.ui.internal.widgets;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.schedwright.model.Money;
import org.schedwright.ui.Ui;

/**
 * A row for each node type and its price, and an empty one for a further type. The text is as in
 * "gpu: 70000; cpu: 5000".
 */
record PriceTable(Composite parent, String id, String text, Consumer<String> edit) {
  void build() {
    Composite grid = Ui.row(parent, 2, 0);
    Ui.paragraph(grid, "Type", Ui.MUTED);
    Ui.label(grid, "Price (" + Money.symbol() + ")").setForeground(Ui.MUTED);
    List<Map.Entry<Text, Text>> rows = new ArrayList<>();
    for (String entry :
        Stream.concat(Stream.of(text.split(";")).filter(one -> !one.isBlank()), Stream.of(":"))
            .toList()) {
      int colon = entry.contains(":") ? entry.lastIndexOf(':') : entry.length();
      Text name = Ui.named(new Text(grid, SWT.BORDER), id + ".type." + rows.size());
      name.setText(entry.substring(0, colon).strip());
      name.setMessage("big like gpu gpus=8");
      name.setToolTipText(
          "One of the site's types, or a new one that is like one of them. Empty a row to leave it out.");
      GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(name);
      Text price = Ui.named(new Text(grid, SWT.BORDER | SWT.RIGHT), id + ".price." + rows.size());
      price.setText(entry.substring(Math.min(entry.length(), colon + 1)).strip());
      GridDataFactory.swtDefaults().hint(72, SWT.DEFAULT).applyTo(price);
      rows.add(Map.entry(name, price));
      Stream.of(name, price).forEach(field -> Ui.onCommit(field, () -> commit(rows)));
    }
  }

  private void commit(List<Map.Entry<Text, Text>> rows) {
    edit.accept(
        rows.stream()
            .filter(row -> !row.getKey().getText().isBlank() && !row.getValue().getText().isBlank())
            .map(row -> row.getKey().getText().strip() + ": " + row.getValue().getText().strip())
            .collect(Collectors.joining("; ")));
  }
}
