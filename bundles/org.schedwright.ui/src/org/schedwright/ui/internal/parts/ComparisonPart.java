package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Verdict;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.study.Scenario;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tables;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Repeating;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.widgets.Swatches;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Scenarios by metrics, with differences from the baseline and the best marked. */
public final class ComparisonPart {
  private static final int NOTE_LINES = 2;
  private static final int SCROLL_BAR = 16;

  private final StudyDocument document;
  private final Selection selection;
  private final Simulations simulations;
  private final Logs logs;
  private final ShownResults shownResults;
  private final Repeating repeating;
  private final Table table;
  private final Text notes;
  private final Button more;
  private final ComparisonColumns columns;
  private int inSight;
  private final Swatches swatches;
  private List<Metric> metrics = List.of();
  private List<String> allNotes = List.of();
  private int shownRow = -1;

  @Inject
  public ComparisonPart(
      Composite parent,
      Tasks tasks,
      Prompts prompts,
      StudyDocument document,
      Selection selection,
      Simulations simulations,
      Logs logs,
      ShownResults shownResults,
      Repeating repeating,
      StudyActions edits,
      Exports exports) {
    this.document = document;
    this.selection = selection;
    this.simulations = simulations;
    this.logs = logs;
    this.shownResults = shownResults;
    this.repeating = repeating;
    Composite page = Ui.page(parent);
    table = Tables.create(page, "comparison", SWT.NONE);
    swatches = new Swatches(table);
    Tables.column(
        table,
        "Scenario",
        "Differences are from the baseline, and the best of each column is shaded.",
        false);
    columns = new ComparisonColumns(document);
    Composite foot = Ui.row(page, 5, 0);
    notes = Ui.named(new Text(foot, SWT.MULTI | SWT.READ_ONLY), "comparison.notes");
    notes.setBackground(Ui.WHITE);
    GridDataFactory.fillDefaults()
        .grab(true, false)
        .indent(6, 2)
        .hint(60, NOTE_LINES * notes.getLineHeight() + 2)
        .applyTo(notes);
    Ui.button(
        foot,
        "Notes…",
        () ->
            prompts.report(
                "Notes", "What the comparison rests on, the most important first:", allNotes));
    Ui.named(
        Menus.menuButton(
            foot, "Columns", menu -> columns.fillMenu(menu, metrics.subList(0, inSight))),
        "comparison.columns");
    more =
        Ui.named(
            Ui.button(
                foot,
                "›",
                () -> {
                  columns.turn(inSight);
                  refresh();
                }),
            "comparison.more");
    more.setToolTipText("The next columns");

    Ui.named(Menus.menuButton(foot, "How Sure?", repeating::fillMenu), "comparison.repeats")
        .setToolTipText("Repeat the comparison, for 95% intervals and verdicts");
    listen(tasks, edits, exports);
  }

  private void listen(Tasks tasks, StudyActions edits, Exports exports) {
    table.addListener(SWT.Resize, event -> tasks.post(this::fit));
    table.addListener(SWT.Selection, event -> selection.select((Scenario) event.item.getData()));
    table.addListener(
        SWT.DefaultSelection, event -> edits.makeBaseline((Scenario) event.item.getData()));
    Menus.menu(
        table,
        menu -> {
          selection
              .scenario()
              .ifPresent(
                  scenario ->
                      Menus.item(
                          menu,
                          "Use " + Ui.literal(scenario.getName()) + " as &Baseline\tCtrl+B",
                          () -> edits.makeBaseline(scenario)));
          Menus.item(menu, "&Export Table…", exports::comparison)
              .setEnabled(shownResults.current().isPresent());
        });
    new WhenVisible(table, this::refresh)
        .on(shownResults.changed, selection.partChanged, repeating.changed);
  }

  private void refresh() {
    Optional<FilteredResults> results = shownResults.latest();
    setColumns(results.map(columns::of).orElse(metrics));
    List<Scenario> scenarios = Studies.shown(document.study());
    Optional<Repeats> repeats = results.flatMap(repeating::resultFor);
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
          results
              .flatMap(shown -> simulations.result(scenario).map(shown.all()::indexOf))
              .orElse(-1);
      if (rows.indexOf(scenario) < row) {
        fillRepeated(item, repeats.orElseThrow(), repeated.indexOf(scenario.getName()));
      } else if (place < 0) {
        fillPending(item, scenario);
      } else {
        fill(item, results.orElseThrow(), place);
      }
    }
    select(rows);
    fit();
    showNotes(results, scenarios);
  }

  /**
   * Scrolls to the scenario's last row, but only if that has moved, so as not to undo the user's
   * scrolling.
   */
  private void select(List<Scenario> rows) {
    table.deselectAll();
    selection.scenario().map(rows::indexOf).ifPresent(table::select);
    int last = selection.scenario().map(rows::lastIndexOf).orElse(-1);
    if (last >= 0 && last != shownRow) {
      // This also moves GTK's cursor, whose row it selects when the table gets the focus.
      table.setSelection(rows.indexOf(rows.get(last)));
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
          Map.of(Verdict.BETTER, Ui.BETTER, Verdict.WORSE, Ui.WORSE)
              .getOrDefault(repeats.verdict(scenario, metric), Ui.MUTED),
          false);
    }
  }

  private void showNotes(Optional<FilteredResults> results, List<Scenario> scenarios) {
    List<String> lines =
        new ArrayList<>(logs.troubles().stream().map(Logs.Trouble::message).toList());
    scenarios.forEach(
        scenario ->
            simulations
                .problem(scenario)
                .ifPresent(problem -> lines.add(scenario.getName() + ": " + problem)));
    lines.addAll(
        results
            .map(shown -> ComparisonBasis.of(shown).notes())
            .orElse(lines.isEmpty() ? List.of(shownResults.whyEmpty()) : List.of()));

    Optional<String> far = results.flatMap(shown -> ComparisonBasis.of(shown).warning());
    far.ifPresent(
        text -> {
          lines.remove(text);
          lines.add(0, "⚠ " + text);
        });
    Optional.of(repeating.status(results))
        .filter(text -> !text.isEmpty())
        .ifPresent(text -> lines.add(0, text));
    allNotes = List.copyOf(lines);
    notes.setForeground(far.isPresent() ? Ui.WORSE : Ui.MUTED);
    notes.setText(lines.stream().map(line -> "• " + line).collect(Collectors.joining("\n")));
    notes.setToolTipText(
        Ui.literal(lines.stream().limit(NOTE_LINES).collect(Collectors.joining("\n"))));
  }

  /** Columns that would need scrolling get no width. */
  private void fit() {
    if (table.isDisposed()) {
      return;
    }
    int[] widths = Tables.widths(table);
    int room = table.getSize().x - SCROLL_BAR;
    widths[0] = Math.min(widths[0], Math.max(120, room / 3));
    inSight = 0;
    for (int column = 0; column < widths.length; column++) {
      room -= widths[column];
      boolean fits = room >= 0 || column < 2;
      inSight += fits && column > 0 ? 1 : 0;
      table.getColumn(column).setWidth(fits ? widths[column] : 0);
    }
    more.setEnabled(inSight < metrics.size() || columns.isTurned());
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
    boolean failed = simulations.problem(scenario).isPresent();
    cell(item, 1, failed ? "no result" : "simulating…", failed ? Ui.WORSE : Ui.MUTED, false);
  }

  private void fill(TableItem item, FilteredResults results, int scenario) {
    Comparison comparison = Comparison.of(results);
    item.setText(
        0,
        results.get(scenario).name()
            + (scenario == results.baseline() && results.size() > 1 ? " (baseline)" : ""));
    boolean stale = shownResults.isStale();
    for (int column = 1; column <= metrics.size(); column++) {
      Metric metric = metrics.get(column - 1);
      String difference = comparison.difference(scenario, metric);
      Color verdict = comparison.verdict(scenario, metric) == Verdict.BETTER ? Ui.BETTER : Ui.WORSE;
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
    refresh();
    table.setFocus();
  }
}
