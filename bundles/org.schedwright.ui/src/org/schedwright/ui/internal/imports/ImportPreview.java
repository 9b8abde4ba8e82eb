package org.schedwright.ui.internal.imports;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TableOf;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.engine.LoadedLog;
import org.schedwright.traces.Log;
import org.schedwright.traces.Problem;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.Tables;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;

/** What an import would give: a summary, the jobs, and what is left out or amiss. */
final class ImportPreview {
  private static final int FIRST_ROWS = 20;

  private final Label summary;
  private final Text failure;
  private final Composite unread;
  private final DataTableView rows;
  private final Composite found;
  private final DataTableView jobs;
  private final Label problemsHeading;
  private final Table problems;

  ImportPreview(Composite parent, Tasks tasks) {
    Composite page = Ui.fill(Ui.row(parent, 1, 9));
    summary = Ui.named(Ui.paragraph(page, "", Ui.INK), "import.summary");
    // A text, so that a command in the message can be copied.
    failure = Ui.named(new Text(page, SWT.MULTI | SWT.WRAP | SWT.READ_ONLY), "import.failure");
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(failure);
    failure.setForeground(Ui.WORSE);
    failure.setBackground(Ui.WHITE);
    unread = Ui.fill(Ui.row(page, 1, 0));
    Ui.heading(unread, "The first rows, as we read them");
    rows = new DataTableView(unread, "import.rows", tasks, row -> {}, row -> {});
    found = Ui.fill(Ui.row(page, 1, 0));
    jobs = new DataTableView(found, "import.jobs", tasks, row -> {}, row -> {});
    problemsHeading = Ui.heading(found, "");
    problems = Tables.create(found, "import.problems", SWT.NONE);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, 105).applyTo(problems);
    Tables.column(problems, "Count", "How many lines have the problem.", true);
    Tables.column(problems, "Lines", "The first few.", false);
    Tables.column(problems, "What", "What was found, and what is done about it.", false);
  }

  void showBusy() {
    Ui.setText(summary, "Reading…");
  }

  void show(LogReading reading) {
    failure.setText(reading.failure());
    Ui.show(failure, reading.loaded().isEmpty());
    Ui.show(found, reading.loaded().isPresent());
    Ui.show(unread, !reading.firstRows().isEmpty());
    if (!reading.firstRows().isEmpty()) {
      rows.show(table(reading.firstRows()));
    }
    failure.requestLayout();
    Ui.setText(summary, "The log cannot be read with these settings.");
    reading.loaded().map(LoadedLog::log).ifPresent(this::show);
  }

  private static DataTable table(List<List<String>> cells) {
    var table = new TableOf<>(cells);
    int width = cells.stream().mapToInt(List::size).max().orElse(1);
    IntStream.range(0, width)
        .forEach(
            place ->
                table.text(
                    new Field(
                        "column" + place,
                        width == 1 ? "Line" : "Column " + (place + 1),
                        Unit.TEXT,
                        "As it stands in the file."),
                    row -> place < row.size() ? StringUtils.abbreviate(row.get(place), 300) : ""));
    return table.build("First rows", LogClock.UNDATED);
  }

  private void show(Log log) {
    Map<String, String> facts = log.summary();
    facts.keySet().removeAll(List.of("Format", "Cores", "Columns"));
    Ui.setText(
        summary,
        facts.entrySet().stream()
            .map(fact -> (fact.getKey() + ": " + fact.getValue()).replace(' ', '\u00A0'))
            .collect(Collectors.joining("   ·   ")));
    JobTable table = log.jobs();
    List<Column> columns = new ArrayList<>(table.columns());
    columns.removeIf(
        column -> List.of(JobFields.KEY, JobFields.NUMBER, JobFields.ID).contains(column.field()));
    // A column that few jobs fill would take the room of those that tell more.
    columns.sort(
        Comparator.comparing(
            column ->
                IntStream.range(0, Math.min(FIRST_ROWS, table.size()))
                    .allMatch(column::isMissing)));
    columns.add(
        0,
        table.has(JobFields.ID)
            ? TextColumn.of(JobFields.ID, table.size(), table::id)
            : table.longs(JobFields.NUMBER));
    jobs.show(new DataTable("Jobs", table.clock(), columns), Rows.all(table.size()), row -> false);
    Ui.setText(
        problemsHeading,
        log.problems().isEmpty()
            ? "Nothing is left out, and every job can be replayed."
            : "Left out or amiss");
    Ui.show(problems, !log.problems().isEmpty());
    Tables.setRowCount(problems, log.problems().size());
    for (int row = 0; row < log.problems().size(); row++) {
      Problem problem = log.problems().get(row);
      problems
          .getItem(row)
          .setText(
              new String[] {
                Unit.count(problem.count()),
                (log.hasProblemsInSeveralFiles() && problem.places().size() == 1
                        ? problem.files() + ": "
                        : "")
                    + problem.where(2),
                problem.kind().description()
              });
    }
    Tables.widen(problems);
  }
}
