package org.schedwright.ui;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.schedwright.model.Entries;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.study.PluginUse;

/** The steps of a policy or the parts of a platform, each with a box that switches it on. */
public final class LayerList {
  /** The subject identifies the row across edits. */
  public record Row(Object subject, String label, String summary, boolean enabled) {
    /** Its summary is the settings that it changes. */
    public static Row of(PluginUse use, String label, Optional<? extends Plugin> plugin) {
      Map<String, String> values = Entries.toMap(use.getSettings());
      return new Row(
          use,
          label,
          plugin.map(Plugin::settings).orElse(List.of()).stream()
              .filter(setting -> values.containsKey(setting.key()))
              .map(setting -> setting.label() + ": " + values.get(setting.key()))
              .collect(Collectors.joining("\n")),
          use.isEnabled());
    }
  }

  private final Table table;
  private final Runnable onSelect;
  private List<Row> rows = List.of();
  private Object subject = "";
  private int place;

  public LayerList(
      Composite parent, String id, PluginForms forms, Runnable onSelect, Runnable onDelete) {
    this.onSelect = onSelect;
    table =
        Ui.named(
            Ui.fill(
                new Table(
                    parent,
                    SWT.SINGLE
                        | SWT.CHECK
                        | SWT.VIRTUAL
                        | SWT.BORDER
                        | SWT.V_SCROLL
                        | SWT.NO_SCROLL)),
            id);
    table.addListener(SWT.SetData, event -> fill((TableItem) event.item, rows.get(event.index)));
    table.addListener(
        SWT.Selection,
        event -> {
          Row row = rows.get(table.indexOf((TableItem) event.item));
          if (event.detail != SWT.CHECK) {
            select(row.subject);
          } else if (row.subject instanceof PluginUse use) {
            forms.later("Switch " + row.label, () -> use.setEnabled(!row.enabled)).run();
          } else {
            ((TableItem) event.item).setChecked(true);
          }
        });
    table.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.DEL) {
            onDelete.run();
          }
        });
    table.addListener(
        SWT.MouseMove,
        event ->
            table.setToolTipText(
                Optional.ofNullable(table.getItem(new Point(event.x, event.y)))
                    .map(item -> Ui.literal(rows.get(table.indexOf(item)).summary))
                    .orElse("")));
  }

  private static void fill(TableItem item, Row row) {
    item.setText(row.label);
    item.setChecked(row.enabled);
    item.setGrayed(!(row.subject instanceof PluginUse));
    item.setForeground(row.enabled ? Ui.INK : Ui.FADED);
  }

  /** If the selected row has gone, the one now in its place is selected. */
  public void show(List<Row> current) {
    if (!current.equals(rows)) {
      rows = current;
      table.setItemCount(rows.size());
      table.clearAll();
    }
    int found = rows.stream().map(Row::subject).toList().indexOf(subject);
    place = found >= 0 ? found : Math.max(0, Math.min(place, rows.size() - 1));
    subject = rows.isEmpty() ? "" : rows.get(place).subject;
    if (table.getSelectionIndex() != place) {
      table.setSelection(place);
    }
  }

  public void select(Object chosen) {
    subject = chosen;
    onSelect.run();
  }

  /** The next {@link #show} selects the first row. */
  public void rewind() {
    place = 0;
  }

  public <T> Optional<T> selected(Class<T> kind) {
    return Optional.of(subject).filter(kind::isInstance).map(kind::cast);
  }

  public void setFocus() {
    table.setFocus();
  }
}
