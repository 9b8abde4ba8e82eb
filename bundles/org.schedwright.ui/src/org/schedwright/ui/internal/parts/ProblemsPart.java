package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.schedwright.analysis.internal.trust.ComparisonBasis;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.Problem;
import org.schedwright.ui.Tables;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** What is wrong with the logs and scenarios, and what the results assume. */
public final class ProblemsPart {
  private record Line(
      String where, String count, String what, String lines, Color colour, Runnable open) {}

  private final StudyDocument document;
  private final Simulations simulations;
  private final Logs logs;
  private final ShownResults shownResults;
  private final Table table;

  @Inject
  public ProblemsPart(
      Composite parent,
      StudyDocument document,
      Simulations simulations,
      Logs logs,
      ShownResults shownResults) {
    this.document = document;
    this.simulations = simulations;
    this.logs = logs;
    this.shownResults = shownResults;
    table = Tables.create(Ui.page(parent), "problems", SWT.NONE);
    Tables.column(table, "Where", "The log or scenario.", false);
    Tables.column(table, "Count", "How many lines have the problem.", true);
    Tables.column(table, "Lines", "The first few. Open the row for more.", false);
    Tables.column(table, "What", "What was found, and what was done about it.", false);
    table.addListener(SWT.DefaultSelection, event -> ((Line) event.item.getData()).open.run());
    new WhenVisible(table, this::refresh).on(logs.changed, shownResults.changed);
  }

  private Line importLine(Problem problem) {
    String description = problem.kind().description();
    return new Line(
        problem.files(),
        Unit.count(problem.count()),
        description,
        problem.where(3),
        Ui.INK,
        () -> explain(problem.files(), description + "\n\nLines: " + problem.where(200)));
  }

  private List<Line> collect() {
    Study study = document.study();
    List<Line> lines = new ArrayList<>();
    for (Logs.Trouble trouble : logs.troubles()) {
      lines.add(
          new Line(
              "Study",
              "",
              trouble.message() + " Open this row to mend it.",
              "",
              Ui.WORSE,
              () -> logs.ask(trouble)));
    }
    for (Scenario scenario : study.getScenarios()) {
      simulations
          .problem(scenario)
          .ifPresent(problem -> lines.add(note(scenario.getName(), problem, Ui.WORSE)));
    }
    study.getWorkloads().stream()
        .flatMap(workload -> logs.log(workload).stream())
        .flatMap(log -> log.problems().stream())
        .distinct()
        .map(this::importLine)
        .forEach(lines::add);
    for (String text :
        shownResults
            .latest()
            .map(results -> ComparisonBasis.of(results).notes())
            .orElse(List.of())) {
      lines.add(note("Comparison", text, Ui.INK));
    }
    return lines.isEmpty() ? List.of(note("Study", "No problem has been found.", Ui.MUTED)) : lines;
  }

  private void refresh() {
    List<Line> lines = collect();
    Tables.setRowCount(table, lines.size());
    for (int row = 0; row < lines.size(); row++) {
      Line line = lines.get(row);
      table.getItem(row).setText(new String[] {line.where, line.count, line.lines, line.what});
      table.getItem(row).setForeground(line.colour);
      table.getItem(row).setData(line);
    }
    Tables.widen(table);
  }

  private Line note(String where, String text, Color colour) {
    return new Line(where, "", text, "", colour, () -> explain(where, text));
  }

  private void explain(String title, String text) {
    MessageDialog.openInformation(table.getShell(), title, Ui.literal(text));
  }

  @Focus
  void focus() {
    table.setFocus();
  }
}
