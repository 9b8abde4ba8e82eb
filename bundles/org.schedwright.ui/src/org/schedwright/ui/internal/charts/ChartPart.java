package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.charts.Chart;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.parts.Page;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Views;

/** A view with the charts that plug-ins place in it. */
public final class ChartPart {
  /**
   * In a part's persisted state: the label of a view to bring to the front when this one first
   * opens.
   */
  private static final String COMPANION = "companion";

  private final Contributions contributions;
  private final Composite area;
  private final ToolBar tabs;
  private List<Page<Chart>> pages = List.of();
  private Optional<Page<Chart>> shown = Optional.empty();
  private final List<ChartCanvas> canvases = new ArrayList<>();

  @Inject
  public ChartPart(
      Composite parent,
      MPart part,
      Plugins plugins,
      Contributions contributions,
      Views views,
      ShownResults shownResults) {
    this.contributions = contributions;
    Composite page = Ui.page(parent);
    if (part.getTags().contains("fidelity")) {
      contributions.create(FidelitySummary.class, page);
    }
    Composite header = Ui.row(page, 2, 3);
    tabs = new ToolBar(header, SWT.FLAT);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(tabs);
    List<Chart> all = plugins.all(Chart.class);
    Menus.menuButton(
        header,
        "Export",
        menu ->
            canvases.forEach(
                canvas ->
                    canvas.fillMenu(
                        canvases.size() == 1 ? menu : Menus.submenu(menu, canvas.label()))));
    area = Ui.fill(new Composite(page, SWT.NONE));
    Runnable follow =
        () ->
            offer(
                Page.of(
                    part.getLabel(),
                    all.stream()
                        .filter(chart -> shownResults.latest().map(chart::fits).orElse(true))
                        .toList(),
                    Chart::place));
    offer(Page.of(part.getLabel(), all, Chart::place));
    follow.run();
    shownResults.changed.listen(
        area, () -> shownResults.latest().ifPresent(results -> follow.run()));
    Optional.ofNullable(part.getPersistedState().get(COMPANION))
        .ifPresent(
            companion ->
                area.getDisplay()
                    .asyncExec(
                        () -> {
                          if (!area.isDisposed() && area.isVisible()) {
                            views.reveal(companion);
                            focus();
                          }
                        }));
  }

  /** The page on show stays, if it is among them. */
  private void offer(List<Page<Chart>> fitting) {
    if (fitting.isEmpty() || fitting.equals(pages)) {
      return;
    }
    pages = fitting;
    Arrays.stream(tabs.getItems()).forEach(Widget::dispose);
    Page.tabs(
        tabs,
        pages,
        each -> {
          show(each);
          focus();
        });
    int place =
        IntStream.range(0, pages.size())
            .filter(
                i ->
                    shown
                        .filter(page -> page.place().page().equals(pages.get(i).place().page()))
                        .isPresent())
            .findFirst()
            .orElse(0);
    IntStream.range(0, pages.size()).forEach(i -> tabs.getItem(i).setSelection(i == place));
    if (shown.filter(pages.get(place)::equals).isEmpty()) {
      show(pages.get(place));
    }
    tabs.requestLayout();
  }

  private void show(Page<Chart> page) {
    shown = Optional.of(page);
    canvases.forEach(canvas -> canvas.control().dispose());
    canvases.clear();
    GridLayoutFactory.fillDefaults()
        .numColumns(page.place().stacked() ? 1 : page.content().size())
        .equalWidth(true)
        .spacing(0, 0)
        .applyTo(area);
    page.content()
        .forEach(chart -> canvases.add(contributions.create(ResultsChart.class, area).show(chart)));
    area.layout();
  }

  @Focus
  void focus() {
    canvases.get(0).control().setFocus();
  }
}
