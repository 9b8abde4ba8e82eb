package org.schedwright.ui;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;

/** Helpers for SWT tables. */
public final class Tables {
  private static final int PADDING = 18;
  private static final int WIDEST = 420;

  private Tables() {}

  public static Table create(Composite parent, String id, int style) {
    Table table = Ui.named(Ui.fill(new Table(parent, SWT.SINGLE | SWT.FULL_SELECTION | style)), id);
    table.setHeaderVisible(true);
    // Until it is laid out, its scroll bars need some room, or GTK warns.
    table.setSize(WIDEST, WIDEST);
    return table;
  }

  public static TableColumn column(Table table, String label, String tooltip, boolean numeric) {
    var column =
        new TableColumn(table, numeric && table.getColumnCount() > 0 ? SWT.RIGHT : SWT.LEFT);
    column.setText(Ui.literal(label));
    column.setToolTipText(Ui.literal(tooltip));
    return column;
  }

  /** Shows a few rows, in a table that is just high enough for them. */
  public static void showWhole(Table table, DataTable data) {
    Arrays.stream(table.getColumns()).forEach(Widget::dispose);
    data.columns().stream()
        .map(Column::field)
        .forEach(field -> column(table, field.label(), field.help(), field.unit() != Unit.TEXT));
    column(table, "", "", false);
    setRowCount(table, data.size());
    IntStream.range(0, data.size())
        .forEach(
            row ->
                table
                    .getItem(row)
                    .setText(
                        data.columns().stream()
                            .map(column -> column.format(row, data.clock()))
                            .toArray(String[]::new)));
    table.setForeground(Ui.INK);
    widen(table);
    Ui.show(table, true);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .hint(60, table.getHeaderHeight() + data.size() * table.getItemHeight() + 4)
        .applyTo(table);
    table.requestLayout();
  }

  /**
   * Adds or removes rows at the end, so that the others keep their selection and do not flicker.
   */
  public static void setRowCount(Table table, int count) {
    if (table.getItemCount() > count) {
      table.remove(count, table.getItemCount() - 1);
    }
    while (table.getItemCount() < count) {
      new TableItem(table, SWT.NONE);
    }
  }

  /** Widens each column to its heading and cells. None narrows, so that they do not jump about. */
  public static void widen(Table table) {
    int[] widths = widths(table);
    IntStream.range(0, widths.length)
        .filter(place -> widths[place] > table.getColumn(place).getWidth())
        .forEach(place -> table.getColumn(place).setWidth(widths[place]));
  }

  /** What each column needs. */
  public static int[] widths(Table table) {
    int[] widths = new int[table.getColumnCount()];
    var gc = new GC(table);
    try {
      for (int place = 0; place < widths.length; place++) {
        TableColumn column = table.getColumn(place);
        gc.setFont(Ui.bold());
        int width =
            gc.stringExtent(column.getText()).x + (column == table.getSortColumn() ? PADDING : 0);
        for (TableItem item : table.getItems()) {
          gc.setFont(item.getFont(place));
          width =
              Math.max(
                  width,
                  gc.stringExtent(item.getText(place)).x
                      + (item.getImage(place) == null ? 0 : PADDING + 2));
        }
        width += place == 0 && (table.getStyle() & SWT.CHECK) != 0 ? PADDING : 0;
        widths[place] =
            place == widths.length - 1 ? width + PADDING : Math.min(WIDEST, width + PADDING);
      }
    } finally {
      gc.dispose();
    }
    return widths;
  }
}
