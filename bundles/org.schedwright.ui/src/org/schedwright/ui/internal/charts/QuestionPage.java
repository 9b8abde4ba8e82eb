package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.model.Progress;
import org.schedwright.model.table.DataTable;
import org.schedwright.study.Answer;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.actions.QuestionActions;
import org.schedwright.ui.internal.session.Asking;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;

/** An answer: its headline and figures, above its charts or a table. */
final class QuestionPage {

  private final Selection selection;
  private final Asking asking;
  private final Composite page;
  private final AnswerHead head;

  private final Label remark;
  private final Composite charts;
  private final List<ChartCanvas> canvases = new ArrayList<>();
  private final DataTableView table;
  private Optional<Answered> shown = Optional.empty();
  private boolean stale;
  private int tableShown = -1;

  @Inject
  QuestionPage(
      Composite parent,
      Tasks tasks,
      Selection selection,
      ShownResults shownResults,
      Exports exports,
      Asking asking,
      QuestionActions questions) {
    this.selection = selection;
    this.asking = asking;
    page = Ui.column(parent);
    head =
        new AnswerHead(
            page,
            lead ->
                shown
                    .filter(answered -> !stale)
                    .ifPresent(answered -> tasks.post(() -> questions.follow(answered, lead))));
    Composite words = Ui.row(page, 1, 8);
    remark = Ui.named(Ui.paragraph(words, "", Ui.MUTED), "answer.remark");
    charts = Ui.fill(new Composite(page, SWT.NONE));
    GridLayoutFactory.fillDefaults().numColumns(2).spacing(0, 0).applyTo(charts);
    IntStream.range(0, 2)
        .forEach(
            place ->
                canvases.add(
                    new ChartCanvas(
                        charts,
                        tasks,
                        selection,
                        shownResults,
                        exports,
                        place == 0 ? "Answer" : "Answer, second chart",
                        new Feed(place))));
    table = new DataTableView(page, "answer.table", tasks, row -> {}, row -> {});
    Menus.menu(table.table(), table::fillSortMenu);
    asking.changed.listen(page, this::refresh);
    Ui.everyHalfSecond(page, this::showRemark);
    refresh();
  }

  Composite control() {
    return page;
  }

  Optional<Answer> answer() {
    return shown.filter(answered -> !stale).map(Answered::answer);
  }

  List<ChartCanvas> canvases() {
    return canvases;
  }

  /** A link shows neither mark-up nor mnemonics from users' text. */
  static String literal(String text) {
    return Ui.literal(text).replace('<', '‹');
  }

  /** -1 shows the charts. */
  void showTable(int place) {
    tableShown = place;
    refresh();
  }

  private void showRemark() {
    Ui.setText(
        remark,
        stale
            ? ("Working it out… " + asking.progress()).strip()
            : shown
                .map(
                    answered ->
                        Stream.concat(
                                answered.answer().grounds().stream(),
                                answered.answer().caveats().stream())
                            .collect(Collectors.joining(" ")))
                .orElse(""));
    Ui.show(remark, !remark.getText().isEmpty());
  }

  private void refresh() {
    Optional<Answered> next = asking.draft().or(() -> selection.question().flatMap(asking::latest));
    tableShown = next.map(Answered::name).equals(shown.map(Answered::name)) ? tableShown : -1;
    shown = next;
    stale = selection.question().flatMap(asking::answer).isEmpty();
    head.show(shown, stale && asking.draft().isEmpty());
    showRemark();
    int count = shown.map(answered -> answered.answer().charts().size()).orElse(0);
    Optional<DataTable> rows =
        shown
            .flatMap(
                answered ->
                    answered.answer().tables().stream().skip(Math.max(0, tableShown)).findFirst())
            .filter(found -> tableShown >= 0 || count == 0);
    rows.ifPresent(table::show);
    Ui.show(table.table().getParent(), rows.isPresent());
    Ui.show(charts, rows.isEmpty() && count > 0);
    Ui.show(canvases.get(1).control(), count > 1);
    canvases.forEach(ChartCanvas::sourceChanged);
    page.layout(true, true);
  }

  private record Maker(Answer.Exhibit chart) implements Exports.FigureMaker {
    @Override
    public Figure make(int width, int height, Progress progress) {
      return chart.figure().get();
    }
  }

  private final class Feed implements ChartCanvas.Source {
    private final int place;

    Feed(int place) {
      this.place = place;
    }

    @Override
    public Optional<Exports.FigureMaker> maker() {
      return shown
          .flatMap(answered -> answered.answer().charts().stream().skip(place).findFirst())
          .map(Maker::new);
    }

    @Override
    public boolean isStale() {
      return stale;
    }

    @Override
    public String whyEmpty() {
      return "";
    }

    @Override
    public void open(Hit hit) {
      if (hit instanceof Hit.OfJob job) {
        selection.chooseJob(Optional.of(new Selection.ChosenJob(job.scenario(), job.key())));
      }
    }
  }
}
