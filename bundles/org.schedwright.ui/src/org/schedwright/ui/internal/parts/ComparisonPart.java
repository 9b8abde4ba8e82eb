package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.schedwright.analysis.internal.Comparison;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.Repeats;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.plugin.Metric;
import org.schedwright.study.internal.Studies;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.widgets.Menus;
import org.schedwright.ui.internal.widgets.Swatches;
import org.schedwright.ui.internal.widgets.Tables;
import org.schedwright.ui.internal.widgets.Ui;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Scenarios by metrics, with differences from the baseline and the best marked. */
public final class ComparisonPart {
  private static final int NOTE_LINES = 2;

  private final Session session;
  private final Table table;
  private final Text notes;
  private final Button more;
  private final Swatches swatches;
  private List<Metric> metrics = List.of();
  private List<String> allNotes = List.of();
  private int shownRow = -1;

  @Inject
  public ComparisonPart(Composite parent, Session session) {
    this.session = session;
    Composite page = Ui.page(parent);
    table = Tables.create(page, "comparison", SWT.NONE);
    swatches = new Swatches(table);
    Tables.column(
        table,
        "Scenario",
        "Differences are from the baseline, and the best of each column is shaded.",
        false);
    Composite foot = Ui.row(page, 3, 0);
    notes = Ui.named(new Text(foot, SWT.MULTI | SWT.WRAP | SWT.READ_ONLY), "comparison.notes");
    notes.setBackground(Ui.WHITE);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .indent(6, 2)
        .hint(60, NOTE_LINES * notes.getLineHeight() + 2)
        .applyTo(notes);
    more =
        Ui.button(
            foot,
            "More…",
            () -> session.prompts.report("Notes", "What the comparison rests on:", allNotes));
    foot.addListener(SWT.Resize, event -> session.tasks.post(this::offerMore));
    Ui.named(Menus.menuButton(foot, "How Sure?", session.repeating::fillMenu), "comparison.repeats")
        .setToolTipText("Repeat the comparison, for 95% intervals and verdicts");
    table.addListener(
        SWT.Selection, event -> session.attention.select((Scenario) event.item.getData()));
    table.addListener(
        SWT.DefaultSelection, event -> session.edits.makeBaseline((Scenario) event.item.getData()));
    Menus.menu(
        table,
        menu -> {
          session
              .attention
              .scenario()
              .ifPresent(
                  scenario ->
                      Menus.item(
                          menu,
                          "Use " + Ui.literal(scenario.getName()) + " as &Baseline\tCtrl+B",
                          () -> session.edits.makeBaseline(scenario)));
          Menus.item(menu, "&Export Table…", session.exports::comparison)
              .setEnabled(session.scenes.current().isPresent());
        });
    new WhenVisible(table, this::refresh)
        .on(session.scenes.changed, session.attention.partChanged, session.repeating.changed);
  }

  private void refresh() {
    Optional<Scene> scene = session.scenes.scene();
    setColumns(scene.map(shown -> shown.comparison().metrics()).orElse(metrics));
    List<Scenario> scenarios = Studies.shown(session.document.study());
    Optional<Repeats> repeats = session.repeating.result();
    List<String> repeated = repeats.map(Repeats::scenarios).orElse(List.of());
    // A scenario that was repeated has a second row.
    List<Scenario> rows =
        scenarios.stream()
            .flatMap(
                scenario ->
                    Collections.nCopies(repeated.contains(scenario.getName()) ? 2 : 1, scenario)
                        .stream())
            .toList();
    Tables.setRowCount(table, rows.size());
    for (int row = 0; row < rows.size(); row++) {
      Scenario scenario = rows.get(row);
      TableItem item = table.getItem(row);
      item.setData(scenario);
      item.setImage(0, swatches.plain(scenario.getColour()));
      int place =
          scene
              .flatMap(shown -> session.simulations.result(scenario).map(shown.results()::indexOf))
              .orElse(-1);
      if (rows.indexOf(scenario) < row) {
        fillRepeated(item, repeats.orElseThrow(), repeated.indexOf(scenario.getName()));
      } else if (place < 0) {
        fillPending(item, scenario);
      } else {
        fill(item, scene.orElseThrow(), place);
      }
    }
    select(rows);
    Tables.widen(table);
    showNotes(scene, scenarios);
  }

  /**
   * Scrolls to the scenario's last row, but only if that has moved, so as not to undo the user's
   * scrolling.
   */
  private void select(List<Scenario> rows) {
    table.deselectAll();
    session.attention.scenario().map(rows::indexOf).ifPresent(table::select);
    int last = session.attention.scenario().map(rows::lastIndexOf).orElse(-1);
    if (last >= 0 && last != shownRow) {
      table.showItem(table.getItem(last));
    }
    shownRow = last;
  }

  private void fillRepeated(TableItem item, Repeats repeats, int scenario) {
    item.setImage(0, null);
    item.setText(0, "      repeated");
    for (int column = 1; column <= metrics.size(); column++) {
      Metric metric = metrics.get(column - 1);
      cell(
          item,
          column,
          metric.better() == Metric.Better.NEITHER ? "" : repeats.format(scenario, metric),
          Map.of("better", Ui.BETTER, "worse", Ui.WORSE)
              .getOrDefault(repeats.verdict(scenario, metric), Ui.MUTED),
          false);
    }
  }

  private void showNotes(Optional<Scene> scene, List<Scenario> scenarios) {
    List<String> lines =
        new ArrayList<>(session.logs.troubles().stream().map(Logs.Trouble::message).toList());
    scenarios.forEach(
        scenario ->
            session
                .simulations
                .problem(scenario)
                .ifPresent(problem -> lines.add(scenario.getName() + ": " + problem)));
    lines.addAll(
        scene
            .map(shown -> shown.comparison().notes())
            .orElse(lines.isEmpty() ? List.of(session.scenes.whyEmpty()) : List.of()));

    Optional<String> far = scene.flatMap(shown -> shown.comparison().warning());
    far.ifPresent(
        text -> {
          lines.remove(text);
          lines.add(0, "⚠ " + text);
        });
    Optional.of(session.repeating.status())
        .filter(text -> !text.isEmpty())
        .ifPresent(text -> lines.add(0, text));
    allNotes = List.copyOf(lines);
    notes.setForeground(far.isPresent() ? Ui.WORSE : Ui.MUTED);
    notes.setText(String.join(" ", lines));
    offerMore();
  }

  private void offerMore() {
    if (!notes.isDisposed()) {
      Point room = notes.getSize();
      Ui.show(more, notes.computeSize(room.x, SWT.DEFAULT).y > room.y + notes.getLineHeight() / 2);
    }
  }

  private void setColumns(List<Metric> wanted) {
    if (!wanted.equals(metrics)) {
      metrics = wanted;
      while (table.getColumnCount() > 1) {
        table.getColumn(1).dispose();
      }
      metrics.forEach(
          metric ->
              Tables.column(
                  table,
                  metric.field().label(),
                  Metrics.longLabel(metric) + "\n" + metric.field().help(),
                  true));
    }
  }

  /** No figure from before the edit stays in the row. */
  private void fillPending(TableItem item, Scenario scenario) {
    item.setText(0, scenario.getName());
    for (int column = 1; column <= metrics.size(); column++) {
      cell(item, column, "", Ui.MUTED, false);
    }
    boolean failed = session.simulations.problem(scenario).isPresent();
    cell(item, 1, failed ? "no result" : "simulating…", failed ? Ui.WORSE : Ui.MUTED, false);
  }

  private void fill(TableItem item, Scene scene, int scenario) {
    Comparison comparison = scene.comparison();
    item.setText(
        0,
        scene.get(scenario).name()
            + (scenario == scene.baseline() && scene.size() > 1 ? " (baseline)" : ""));
    boolean stale = session.scenes.isStale();
    for (int column = 1; column <= metrics.size(); column++) {
      Metric metric = metrics.get(column - 1);
      String difference = comparison.difference(scenario, metric);
      Color verdict = comparison.isBetterThanBaseline(scenario, metric) ? Ui.BETTER : Ui.WORSE;
      Color colour = difference.isEmpty() ? Ui.INK : verdict;
      cell(
          item,
          column,
          comparison.format(scenario, metric)
              + (difference.isEmpty() ? "" : " (" + difference + ")"),
          stale ? Ui.FADED : colour,
          !stale && comparison.isBest(scenario, metric));
    }
  }

  private static void cell(TableItem item, int column, String text, Color colour, boolean best) {
    item.setText(column, text);
    item.setForeground(column, colour);
    item.setBackground(column, best ? Ui.BEST : null);
    item.setFont(column, best ? Ui.bold() : null);
  }

  @Focus
  void focus() {
    table.setFocus();
  }
}
