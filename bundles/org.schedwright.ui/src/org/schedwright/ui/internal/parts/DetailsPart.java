package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.DataTable;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tables;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.Swatches;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** The selected job: its wait in each scenario, and all that is known of it. */
public final class DetailsPart {
  /** A line of the table. A scenario's line has that scenario's colour. */
  private record Line(String label, String value, OptionalInt colour) {}

  private final Selection selection;
  private final ShownResults shownResults;
  private final LatestTask task;
  private final Label heading;
  private final Button locate;
  private final Button why;
  private final Table table;
  private final Swatches swatches;
  private Optional<Span> life = Optional.empty();

  @Inject
  public DetailsPart(
      Composite parent, Tasks tasks, Selection selection, ShownResults shownResults, Views views) {
    this.selection = selection;
    this.shownResults = shownResults;
    task = new LatestTask(tasks);
    Composite page = Ui.page(parent);
    Composite bar = Ui.row(page, 3, 8);
    heading = Ui.named(Ui.paragraph(bar, "", Ui.MUTED), "details.heading");
    locate =
        Ui.button(
            bar,
            "Show",
            () ->
                life.ifPresent(
                    span -> {
                      selection.setWindow(
                          new Span(
                              span.from() - span.length() / 4,
                              span.to() + span.length() / 4 + Durations.SECOND));
                      views.reveal(View.SCHEDULE);
                    }));
    locate.setToolTipText("Zoom the schedule to this job");
    why = Ui.named(Ui.button(bar, "Why?", () -> views.reveal(View.WHY)), "details.why");
    why.setToolTipText("Why did this job wait?");
    table = Tables.create(page, "details", SWT.NONE);
    table.setHeaderVisible(false);
    Tables.column(table, "", "", false);
    Tables.column(table, "", "", false);
    swatches = new Swatches(table);
    new WhenVisible(page, this::refresh).on(selection.jobChanged, shownResults.changed);
  }

  private record Details(String heading, List<Line> lines, Optional<Span> life) {
    static Details none(String reason) {
      return new Details(reason, List.of(), Optional.empty());
    }
  }

  private void refresh() {
    Optional<FilteredResults> results = shownResults.current();
    Optional<Selection.ChosenJob> job = selection.job();
    if (job.isEmpty() || results.isEmpty()) {
      task.cancel();
      show(
          Details.none(
              job.isEmpty()
                  ? "No job is selected. Click one in the Schedule or Jobs view."
                  : "Updating…"));
    } else {
      task.run(
          "",
          progress -> describe(results.get(), job.get()),
          this::show,
          failure -> show(Details.none(InputException.explain(failure))));
    }
  }

  private static Details describe(FilteredResults results, Selection.ChosenJob job) {
    ScenarioResult result =
        results.get(
            results.indexOf(job.scenario()) < 0 ? results.lead() : results.indexOf(job.scenario()));
    int row = result.index().find(job.key()).orElse(-1);
    if (row < 0) {
      return Details.none("The selected job is not in " + result.name() + ".");
    }
    DataTable jobs = JobColumns.forReading(JobColumns.of(result.index()));
    List<Line> lines = new ArrayList<>();
    results
        .all()
        .forEach(
            other ->
                lines.add(
                    new Line(
                        other.name(), wait(other, job.key()), OptionalInt.of(other.colour()))));
    jobs.columns().stream()
        .skip(1)
        .filter(column -> !column.isMissing(row))
        .forEach(
            column ->
                lines.add(
                    new Line(
                        column.field().label(),
                        column.format(row, jobs.clock()),
                        OptionalInt.empty())));
    Attempts attempts = result.attempts();
    return new Details(
        "Job " + result.jobs().id(row) + " in " + result.name(),
        lines,
        attempts.started(row)
            ? Optional.of(new Span(attempts.arrival()[row], attempts.end()[row]))
            : Optional.empty());
  }

  private static String wait(ScenarioResult result, long key) {
    Attempts attempts = result.attempts();
    return result.index().find(key).stream()
        .mapToObj(
            row ->
                attempts.started(row)
                    ? "waits " + Durations.format(attempts.waited(row))
                    : attempts.fate()[row].outcome().label())
        .findFirst()
        .orElse("absent");
  }

  private void show(Details details) {
    if (table.isDisposed()) {
      return;
    }
    life = details.life;
    Ui.setText(heading, details.heading);
    heading.setForeground(details.lines.isEmpty() ? Ui.MUTED : Ui.INK);
    Ui.show(locate, life.isPresent());
    Ui.show(why, !details.lines.isEmpty());
    Tables.setRowCount(table, details.lines.size());
    for (int row = 0; row < details.lines.size(); row++) {
      Line line = details.lines.get(row);
      table.getItem(row).setText(new String[] {line.label, line.value});
      table
          .getItem(row)
          .setImage(line.colour.isPresent() ? swatches.plain(line.colour.getAsInt()) : null);
      table.getItem(row).setForeground(0, Ui.MUTED);
    }
    Tables.widen(table);
    // The values matter more than the ends of long labels.
    int room = table.getClientArea().width;
    table.getColumn(0).setWidth(Math.max(100, Math.min(table.getColumn(0).getWidth(), room - 155)));
  }

  @Focus
  void focus() {
    table.setFocus();
  }
}
