package org.schedwright.ui.internal.parts;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.schedwright.analysis.Place;
import org.schedwright.ui.Ui;

/** The charts or tables that share a page of a view. */
public record Page<T>(Place place, List<T> content) {
  /** Those of one view, in their order. */
  public static <T> List<Page<T>> of(String view, List<T> all, Function<T, Place> place) {
    return all.stream()
        .filter(one -> place.apply(one).view().equals(view))
        .sorted(Comparator.comparingInt(one -> place.apply(one).order()))
        .collect(
            Collectors.groupingBy(
                one -> place.apply(one).page(), LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(content -> new Page<>(place.apply(content.get(0)), content))
        .toList();
  }

  /** A tab for each page. The first is selected, and not yet shown. */
  public static <T> void tabs(ToolBar bar, List<Page<T>> pages, Consumer<Page<T>> show) {
    for (Page<T> page : pages) {
      ToolItem tab = Ui.named(new ToolItem(bar, SWT.RADIO), "page." + page.place.page());
      tab.setText(Ui.literal(page.place.page()));
      tab.setSelection(bar.getItemCount() == 1);
      tab.addListener(
          SWT.Selection,
          event -> {
            if (tab.getSelection()) {
              show.accept(page);
            }
          });
    }
  }

  /**
   * It is written out because the compiler's null analysis misreads the implicit one of a generic
   * record.
   */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Page<?> page && page.content.equals(content);
  }

  @Override
  public int hashCode() {
    return content.hashCode();
  }
}
