package org.schedwright.ui.internal.widgets;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.schedwright.model.plugin.Setting;
import org.schedwright.ui.Ui;

/**
 * The control for a text that is made of names, dates or prices. It is built anew when the text
 * changes.
 */
public final class ListField {
  private final String id;
  private final Setting<?> setting;
  private final List<String> names;
  private final Consumer<String> edit;
  private final Composite body;
  private Optional<String> shown = Optional.empty();

  public ListField(
      Composite parent, String id, Setting<?> setting, List<String> names, Consumer<String> edit) {
    this.id = id;
    this.setting = setting;
    this.names = names;
    // Later, since the edit disposes the control that made it.
    this.edit =
        text ->
            parent
                .getDisplay()
                .asyncExec(
                    () -> {
                      if (shown.filter(text::equals).isEmpty()) {
                        edit.accept(text);
                      }
                    });
    Label label = Ui.paragraph(parent, setting.label(), Ui.INK);
    label.setToolTipText(Ui.literal(setting.help()));
    ((GridData) label.getLayoutData()).verticalIndent = 4;
    body = Ui.row(parent, 1, 0);
  }

  public void show(String text) {
    if (shown.filter(text::equals).isPresent()) {
      return;
    }
    shown = Optional.of(text);
    Stream.of(body.getChildren()).forEach(Control::dispose);
    switch (setting.form()) {
      case NAME -> one(text);
      case NAMES -> several(Setting.names(text));
      case PRICES -> new PriceTable(body, id, text, edit).build();
      default -> dates(Setting.names(text));
    }
    body.requestLayout();
  }

  private void one(String chosen) {
    String none = "(any)";
    Combo combo = Ui.named(new Combo(body, SWT.READ_ONLY), id);
    combo.setItems(
        Stream.of(Stream.of(none), names.stream(), Stream.of(chosen))
            .flatMap(some -> some)
            .filter(name -> !name.isEmpty())
            .distinct()
            .toArray(String[]::new));
    combo.setText(chosen.isEmpty() ? none : chosen);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(combo);
    combo.addListener(
        SWT.Selection, event -> edit.accept(combo.getSelectionIndex() == 0 ? "" : combo.getText()));
  }

  private void several(List<String> chosen) {
    Composite boxes = Ui.flow(body, 6);
    List<String> all = Stream.concat(names.stream(), chosen.stream()).distinct().toList();
    for (String name : all) {
      Button box = Ui.named(new Button(boxes, SWT.CHECK), id + "." + name);
      box.setText(Ui.literal(name));
      box.setSelection(chosen.contains(name));
      box.addListener(
          SWT.Selection,
          event ->
              edit.accept(
                  all.stream()
                      .filter(
                          one -> one.equals(name) ? !chosen.contains(one) : chosen.contains(one))
                      .collect(Collectors.joining(", "))));
    }
  }

  /** A field for each, so that a time can be typed, and the calendar beside the last. */
  private void dates(List<String> dates) {
    boolean several = setting.form() == Setting.Form.DATES;
    Composite grid = Ui.row(body, 2, 0);
    int rows = several ? dates.size() + 1 : 1;
    for (int row = 0; row < rows; row++) {
      int place = row;
      Consumer<String> put =
          date ->
              edit.accept(
                  IntStream.range(0, rows)
                      .mapToObj(i -> i == place ? date.strip() : at(dates, i))
                      .filter(one -> !one.isEmpty())
                      .collect(Collectors.joining(", ")));
      Text text = Ui.named(new Text(grid, SWT.BORDER), row == 0 ? id : id + "." + row);
      text.setText(at(dates, row));
      text.setMessage(several ? "Add a date" : "2025-08-12 08:00");
      GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(text);
      Ui.onCommit(text, () -> put.accept(text.getText()));
      String near =
          Stream.of(at(dates, row), at(dates, row - 1), at(names, 0))
              .filter(date -> !date.isEmpty())
              .findFirst()
              .orElse("");
      Button pick = Ui.button(grid, "▦", () -> CalendarPopup.open(text, near, put));
      pick.setToolTipText("Choose from a calendar");
    }
  }

  private static String at(List<String> texts, int place) {
    return place >= 0 && place < texts.size() ? texts.get(place) : "";
  }
}
