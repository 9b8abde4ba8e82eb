package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Metrics;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** One metric for each account, user, partition, QOS or GPU type, in every scenario. */
public final class GroupsPart {
  private record Shown(String winners, DataTable table) {}

  private final ShownResults shownResults;
  private final LatestTask task;
  private final Combo kindChoice;
  private final Combo metricChoice;
  private final Label winners;
  private final DataTableView view;
  private List<Field> kinds = List.of();
  private List<Metric> metrics = List.of();

  @Inject
  public GroupsPart(Composite parent, Tasks tasks, ShownResults shownResults, Exports exports) {
    this.shownResults = shownResults;
    task = new LatestTask(tasks);
    Composite page = Ui.page(parent);
    Composite bar = Ui.row(page, 4, 3);
    kindChoice = Ui.named(new Combo(bar, SWT.READ_ONLY), "groups.kind");
    metricChoice = Ui.named(new Combo(bar, SWT.READ_ONLY), "groups.metric");
    GridDataFactory.swtDefaults().hint(110, SWT.DEFAULT).applyTo(kindChoice);
    GridDataFactory.swtDefaults().hint(170, SWT.DEFAULT).applyTo(metricChoice);
    winners = Ui.named(Ui.paragraph(bar, "", Ui.INK), "groups.winners");
    view = new DataTableView(page, "groups", tasks, row -> {}, row -> {});
    Ui.button(
        bar, "Export…", () -> view.shown().ifPresent(table -> exports.table("groups", table)));
    Menus.menu(view.table(), view::fillSortMenu);
    var refresh = new WhenVisible(view.table(), this::refresh).on(shownResults.changed);
    Stream.of(kindChoice, metricChoice)
        .forEach(choice -> choice.addListener(SWT.Selection, event -> refresh.run()));
  }

  /** The choice stays if it is still there. */
  private static void offer(Combo choice, Stream<String> labels) {
    String[] items = labels.toArray(String[]::new);
    String chosen = choice.getText();
    if (!Arrays.equals(items, choice.getItems())) {
      choice.setItems(items);
      choice.select(Math.max(0, choice.indexOf(chosen)));
    }
  }

  private void refresh() {
    task.cancel();
    view.table().setForeground(Ui.FADED);
    shownResults
        .current()
        .ifPresent(
            results -> {
              kinds = Groups.kinds(results);
              metrics = Comparison.of(results).metrics();
              offer(kindChoice, kinds.stream().map(Field::label));
              offer(metricChoice, metrics.stream().map(Metrics::longLabel));
              if (kinds.isEmpty()) {
                say("This log does not tell its jobs apart by account, user or partition.");
                return;
              }
              Field kind = kinds.get(kindChoice.getSelectionIndex());
              Metric metric = metrics.get(metricChoice.getSelectionIndex());
              task.<Shown>run(
                  "",
                  progress -> {
                    Groups groups = Groups.of(results, kind);
                    boolean judged = results.size() > 1 && metric.better() != Metric.Better.NEITHER;
                    return new Shown(
                        judged
                            ? "In "
                                + results.get(results.challenger()).name()
                                + ", "
                                + groups.winners(results.challenger(), metric)
                                + "."
                            : "",
                        groups.table(metric));
                  },
                  this::show,
                  failure -> say(InputException.explain(failure)));
            });
  }

  private void show(Shown shown) {
    if (!winners.isDisposed()) {
      Ui.setText(winners, shown.winners);
      view.table().setForeground(Ui.INK);
      view.show(shown.table);
    }
  }

  private void say(String text) {
    if (!winners.isDisposed()) {
      Ui.setText(winners, text);
      view.clear();
    }
  }

  @Focus
  void focus() {
    view.table().setFocus();
  }
}
