package org.schedwright.ui.internal.widgets;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.schedwright.charts.Lettering;
import org.schedwright.ui.Ui;

/**
 * A field, and the things that match what is typed in it.
 *
 * @param <T> what is chosen
 */
public final class SearchDialog<T> extends MessageDialog {
  /**
   * One thing on offer.
   *
   * @param <T> what is chosen
   */
  public static final class Item<T> {
    private final T value;
    private final String line;
    private final String key;
    private final String help;

    /** The key and the help are searched, but not shown. */
    public Item(T value, String line, String key, String help) {
      this.value = value;
      // A line may be thousands of characters long, and X cannot allocate so wide a row.
      this.line = Lettering.shorten(line, 90);
      this.key = key;
      this.help = help;
    }
  }

  private final List<Item<T>> items;
  private List<Item<T>> shown = List.of();
  private int chosen;

  public SearchDialog(Shell parent, String title, String hint, List<Item<T>> items) {
    super(parent, title, null, hint, NONE, 0, "OK", "Cancel");
    this.items = items;
  }

  /** Empty if the user cancelled, or nothing matched. */
  public Optional<T> choose() {
    return open() == 0 && !shown.isEmpty()
        ? Optional.of(shown.get(chosen).value)
        : Optional.empty();
  }

  public static List<String> words(String query) {
    return List.of(query.toLowerCase(Locale.ROOT).strip().split("\\s+"));
  }

  public static boolean hasAll(String text, List<String> words) {
    return words.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
  }

  /** Every word must occur. Those with all of them in sight come first, then the short ones. */
  private List<Item<T>> matching(String query) {
    List<String> words = words(query);
    return query.isBlank()
        ? items
        : items.stream()
            .filter(item -> hasAll(item.line + " " + item.key + " " + item.help, words))
            .sorted(
                Comparator.comparing((Item<T> item) -> !hasAll(item.line, words))
                    .thenComparing(item -> !hasAll(item.key, words))
                    .thenComparingInt(item -> item.line.length()))
            .toList();
  }

  @Override
  @NonNullByDefault({})
  protected Control createCustomArea(Composite parent) {
    Text field = Ui.named(new Text(parent, SWT.BORDER | SWT.SEARCH), "find.text");
    GridDataFactory.fillDefaults().grab(true, false).applyTo(field);
    var list = new org.eclipse.swt.widgets.List(parent, SWT.SINGLE | SWT.BORDER | SWT.V_SCROLL);
    GridDataFactory.fillDefaults().grab(true, true).hint(620, 300).applyTo(list);
    IntConsumer select =
        place -> {
          chosen = Math.max(0, Math.min(shown.size() - 1, place));
          list.setSelection(chosen);
        };
    field.addListener(
        SWT.Modify,
        event -> {
          shown = matching(field.getText());
          list.setItems(shown.stream().map(item -> item.line).toArray(String[]::new));
          if (shown.isEmpty()) {
            list.add("Nothing has all of these words.");
          }
          select.accept(0);
        });
    field.addListener(
        SWT.KeyDown,
        event -> {
          int step = Map.of(SWT.ARROW_DOWN, 1, SWT.ARROW_UP, -1).getOrDefault(event.keyCode, 0);
          event.doit = step == 0;
          select.accept(chosen + step);
        });
    list.addListener(SWT.Selection, event -> select.accept(list.getSelectionIndex()));
    Stream.of(field, list)
        .forEach(control -> control.addListener(SWT.DefaultSelection, event -> buttonPressed(0)));
    field.notifyListeners(SWT.Modify, new Event());
    return field;
  }
}
