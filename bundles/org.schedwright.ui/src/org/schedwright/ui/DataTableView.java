package org.schedwright.ui;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Slider;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;

/**
 * Shows any number of rows of a table, and sorts them by a click on a heading. Only the rows in
 * sight exist: GTK's own virtual table takes seconds to count to 400,000.
 */
public final class DataTableView {
  /** The room to keep below the rows, in points. */
  private static final int SCROLL_BAR = 9;

  private final Composite area;
  private final Table table;
  private final Slider scroller;
  private final LatestTask sorter;
  private final IntConsumer onSelect;
  private Optional<DataTable> data = Optional.empty();
  private List<Field> fields = List.of();
  private Optional<Field> sortedBy = Optional.empty();
  private boolean descending;
  private int[] rows = {};

  /** The place in {@link #rows} of the first row in sight. */
  private int top;

  private int selected = -1;

  /** The callbacks get a row of the data, when it is selected and when it is opened. */
  public DataTableView(
      Composite parent, String id, Tasks tasks, IntConsumer onSelect, IntConsumer onOpen) {
    this.onSelect = onSelect;
    sorter = new LatestTask(tasks);
    area = Ui.fill(new Composite(parent, SWT.NONE));
    area.setBackground(Ui.WHITE);
    GridLayoutFactory.fillDefaults().numColumns(2).spacing(0, 0).applyTo(area);
    table = Tables.create(area, id, SWT.NO_SCROLL | SWT.H_SCROLL);
    scroller = new Slider(area, SWT.VERTICAL);
    GridDataFactory.fillDefaults().hint(SWT.DEFAULT, 30).applyTo(scroller);
    area.setTabList(new Control[] {table});
    scroller.addListener(SWT.Selection, event -> scrollTo(scroller.getSelection()));
    table.addListener(SWT.Resize, event -> scrollTo(top));
    table.addListener(
        SWT.MouseVerticalWheel,
        event -> {
          scrollTo(top - event.count);
          event.doit = false;
        });
    // The heights of rows and of the heading are certain only once they are painted.
    table.addListener(SWT.Paint, event -> tasks.post(this::fillPage));
    table.addListener(SWT.KeyDown, this::key);
    table.addListener(SWT.Selection, event -> select(top + table.getSelectionIndex()));
    table.addListener(
        SWT.DefaultSelection,
        event ->
            IntStream.of(selected)
                .filter(place -> place >= 0)
                .map(place -> rows[place])
                .forEach(onOpen));
  }

  public Table table() {
    return table;
  }

  /** The rows in the order shown, worked out when asked for. */
  public Optional<Supplier<DataTable>> shown() {
    int[] order = rows;
    return data.map(source -> () -> source.select(order));
  }

  /** Sorts in the background. The first row that passes {@code chosen} becomes the selection. */
  public void show(DataTable source, int[] unsorted, IntPredicate chosen) {
    Optional<Column> by = sortedBy.flatMap(field -> source.find(field.id()));
    boolean down = descending;
    sorter.<Map.Entry<int[], Integer>>run(
        "",
        progress -> {
          int[] order = by.map(column -> Rows.sorted(unsorted, column, down)).orElse(unsorted);
          return Map.entry(
              order,
              IntStream.range(0, order.length)
                  .filter(place -> chosen.test(order[place]))
                  .findFirst()
                  .orElse(-1));
        },
        sorted -> {
          if (!table.isDisposed()) {
            replace(source, sorted.getKey(), sorted.getValue());
          }
        },
        failure -> clear());
  }

  /** All of its rows. */
  public void show(DataTable source) {
    show(source, Rows.all(source.size()), row -> false);
  }

  public void clear() {
    sorter.cancel();
    data = Optional.empty();
    rows = new int[0];
    selected = -1;
    if (!table.isDisposed()) {
      scrollTo(0);
    }
  }

  private void replace(DataTable source, int[] order, int chosen) {
    List<Field> now = source.columns().stream().map(Column::field).toList();
    if (!now.equals(fields)) {
      fields = now;
      table.removeAll();
      Arrays.stream(table.getColumns()).forEach(Widget::dispose);
      for (Field field : fields) {
        Tables.column(
                table,
                field.label(),
                field.help() + "\nIn filters and exports: " + field.id(),
                field.unit() != Unit.TEXT)
            .addListener(SWT.Selection, event -> sortBy(field));
      }
    }
    table.setSortColumn(
        sortedBy
            .filter(fields::contains)
            .map(field -> table.getColumn(fields.indexOf(field)))
            .orElse(null));
    table.setSortDirection(descending ? SWT.DOWN : SWT.UP);
    int from = order.length == rows.length ? top : 0;
    data = Optional.of(source);
    rows = order;
    selected = chosen;
    scrollTo(chosen < 0 ? from : Math.max(Math.min(from, chosen), chosen - pageSize() + 1));
  }

  /** Numbers begin with the largest, which is what people look for. */
  private void sortBy(Field field) {
    descending =
        sortedBy.filter(field::equals).isPresent()
            ? !descending
            : Set.of(Unit.DURATION, Unit.COUNT, Unit.NUMBER, Unit.MONEY).contains(field.unit());
    sortedBy = Optional.of(field);
    top = 0;
    data.ifPresent(source -> show(source, rows, row -> false));
  }

  private int pageSize() {
    int rowHeight =
        table.getItemCount() > 0
            ? Math.max(table.getItemHeight(), table.getItem(0).getBounds().height)
            : table.getItemHeight();
    return Math.max(
        1, (table.getSize().y - table.getHeaderHeight() - SCROLL_BAR) / Math.max(1, rowHeight));
  }

  private void fillPage() {
    if (!table.isDisposed() && table.getItemCount() != Math.min(pageSize(), rows.length)) {
      scrollTo(top);
    }
  }

  private void scrollTo(int place) {
    int page = pageSize();
    top = Math.max(0, Math.min(place, rows.length - page));
    Tables.setRowCount(table, Math.min(page, rows.length));
    data.ifPresent(
        source -> {
          for (int i = 0; i < table.getItemCount(); i++) {
            int row = rows[top + i];
            table
                .getItem(i)
                .setText(
                    source.columns().stream()
                        .map(column -> column.format(row, source.clock()).replace('\n', ' '))
                        .toArray(String[]::new));
          }
        });
    table.deselectAll();
    table.select(selected - top);
    scroller.setValues(top, 0, Math.max(1, rows.length), page, 1, page);
    scroller.setVisible(rows.length > page);
    Tables.widen(table);
  }

  private void key(Event event) {
    int place =
        switch (event.keyCode) {
          case SWT.ARROW_UP -> selected - 1;
          case SWT.ARROW_DOWN -> selected + 1;
          case SWT.PAGE_UP -> selected - pageSize();
          case SWT.PAGE_DOWN -> selected + pageSize();
          case SWT.HOME -> 0;
          case SWT.END -> rows.length;
          default -> Integer.MIN_VALUE;
        };
    if (place != Integer.MIN_VALUE) {
      event.doit = false;
      select(Math.max(0, Math.min(rows.length - 1, place)));
      scrollTo(Math.max(Math.min(top, selected), selected - pageSize() + 1));
    }
  }

  private void select(int place) {
    if (place >= 0 && place < rows.length) {
      selected = place;
      onSelect.accept(rows[place]);
    }
  }

  /** Offers sorting without a mouse. */
  public void fillSortMenu(Menu menu) {
    Menu sort = Menus.submenu(menu, "&Sort By");
    fields.forEach(field -> Menus.item(sort, Ui.literal(field.label()), () -> sortBy(field)));
  }
}
