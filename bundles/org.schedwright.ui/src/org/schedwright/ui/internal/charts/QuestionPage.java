package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.model.Progress;
import org.schedwright.model.table.DataTable;
import org.schedwright.study.Answer;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Tile;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.Menus;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Asking;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;

/**
 * An answer: its headline, trust and figures, the charts, what can be done, and the rest folded
 * away.
 */
final class QuestionPage {
  private static final int CHART_HEIGHT = 235;

  private final Tasks tasks;
  private final Selection selection;
  private final Asking asking;
  private final Exports exports;
  private final AnswerCards cards;
  private final Composite page;
  private final ScrollingForm form;
  private final Composite head;
  private final Composite charts;
  private final Composite foot;
  private final List<ChartCanvas> canvases = new ArrayList<>();
  private Optional<Answered> shown = Optional.empty();

  /** True while an edit has overtaken what is shown. */
  private boolean stale;

  private Object shape = "";

  @Inject
  QuestionPage(
      Composite parent,
      Tasks tasks,
      Selection selection,
      ShownResults shownResults,
      Exports exports,
      Asking asking,
      Contributions contributions) {
    this.tasks = tasks;
    this.selection = selection;
    this.asking = asking;
    this.exports = exports;
    cards = contributions.create(AnswerCards.class, parent);
    page = Ui.column(parent);
    form = new ScrollingForm(page);
    form.show("", body -> {});
    head = section();
    charts = Ui.fill(new Composite(form.body(), SWT.NONE));
    ((GridData) charts.getLayoutData()).heightHint = CHART_HEIGHT;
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
    foot = section();
    asking.changed.listen(page, this::refresh);
    refresh();
  }

  private Composite section() {
    Composite section = Ui.row(form.body(), 1, 0);
    GridLayoutFactory.fillDefaults().margins(6, 0).spacing(0, 5).applyTo(section);
    return section;
  }

  Composite control() {
    return page;
  }

  private void refresh() {
    boolean done = selection.question().flatMap(asking::answer).isPresent();
    shown = asking.draft().or(() -> selection.question().flatMap(asking::latest));
    stale = !done && asking.draft().isEmpty();
    Object wanted = List.of(shown, stale, done);
    if (!wanted.equals(shape)) {
      shape = wanted;
      Stream.of(head, foot)
          .flatMap(section -> Stream.of(section.getChildren()))
          .forEach(Control::dispose);
      shown.ifPresentOrElse(
          answered -> build(answered, done),
          () ->
              Ui.paragraph(
                  head,
                  "Replaying the log under each choice. The first estimate comes as soon as that is done.",
                  Ui.MUTED));
      int count = shown.map(answered -> answered.answer().charts().size()).orElse(0);
      Ui.show(charts, count > 0);
      Ui.show(canvases.get(1).control(), count > 1);
      canvases.forEach(ChartCanvas::sourceChanged);
      fit();
    }
  }

  private void fit() {
    form.body().layout(true, true);
    form.show("", body -> {});
  }

  private void build(Answered answered, boolean done) {
    Answer answer = answered.answer();
    Color ink = stale ? Ui.FADED : Ui.INK;
    headline(answered, done, ink);
    if (answer.findings().isEmpty()) {
      AnswerCards.tiles(head, answer.figures(), ink);
    }
    cards.findings(head, answered, true);
    if (!stale && !answered.failed()) {
      answer.sentences().forEach(sentence -> cards.sentence(foot, answered, sentence));
    }
    if (done && !answered.failed()) {
      actions(answered);
      folds(answer);
    }
  }

  private void headline(Answered answered, boolean done, Color ink) {
    Answer answer = answered.answer();
    Composite top = Ui.row(head, 2, 0);
    Ui.named(Ui.paragraph(top, answer.headline(), ink), "answer.headline")
        .setFont(Ui.large(answered.failed() ? 1.1 : 1.4));
    if (done && !answered.failed()) {
      Ui.named(AnswerCards.mark(top, answer.trust()), "answer.trust");
    } else if (!done && !stale) {
      Ui.label(top, "First estimate").setForeground(Ui.MUTED);
    }
  }

  private void actions(Answered answered) {
    Composite row = Ui.flow(foot, 8);
    answered.answer().actions().stream()
        .limit(1)
        .forEach(
            action ->
                cards
                    .uses(answered, action)
                    .forEach(
                        (label, use) ->
                            Ui.named(
                                    Ui.button(row, label, () -> tasks.post(use)), "answer." + label)
                                .setToolTipText(Ui.literal(action.what()))));
    answered
        .answer()
        .offers()
        .forEach(
            offer ->
                Ui.named(
                    Ui.button(
                        row,
                        offer.label(),
                        () -> tasks.post(() -> cards.questions().accept(answered, offer))),
                    "answer." + offer.label()));
    Ui.named(
        Menus.menuButton(row, "Export", menu -> fillExports(menu, answered.answer())),
        "answer.export");
  }

  private void folds(Answer answer) {
    var folds =
        new Folds(
            foot,
            () -> {
              fit();
              tasks.post(form::scrollToEnd);
            });
    BiConsumer<String, List<String>> prose =
        (title, texts) -> {
          if (!texts.isEmpty()) {
            folds.add(title, content -> texts.forEach(text -> Ui.paragraph(content, text, Ui.INK)));
          }
        };
    prose.accept("How sure is this?", answer.grounds());
    prose.accept("What we assumed", answer.caveats());
    prose.accept(
        "All figures",
        answer.figures().stream()
            .map(Tile::of)
            .map(
                tile ->
                    tile.label()
                        + ": "
                        + tile.value()
                        + (tile.detail().isEmpty() ? "" : " (" + tile.detail() + ")"))
            .toList());
    for (DataTable table : answer.tables()) {
      folds.add(
          table.title(),
          content -> {
            var view = new DataTableView(content, "answer.table", tasks, row -> {}, row -> {});
            ((GridData) view.table().getParent().getLayoutData()).heightHint =
                (Math.min(12, table.size()) + 2) * (view.table().getItemHeight() + 2);
            Menus.menu(view.table(), view::fillSortMenu);
            view.show(table);
          });
    }
  }

  private void fillExports(Menu menu, Answer answer) {
    Menus.item(menu, "&Brief…", exports::brief);
    Menus.item(menu, "&Report…\tCtrl+R", exports::report);
    Menus.item(
        menu,
        "&Copy the Answer as Text",
        () -> {
          Ui.copy(answer.statement());
          cards.prompts().tell("Copied the answer.");
        });
    answer
        .downloads()
        .forEach(
            file ->
                Menus.item(
                    menu,
                    Ui.literal(file.label()) + "…",
                    () -> exports.text(file.label(), file.extension(), file.text())));
    answer
        .tables()
        .forEach(
            table ->
                Menus.item(
                    menu,
                    "Table: " + Ui.literal(table.title()) + "…",
                    () -> exports.table(table.title(), () -> table)));
    canvases.stream()
        .filter(ChartCanvas::isVisible)
        .forEach(canvas -> canvas.fillMenu(Menus.submenu(menu, canvas.label())));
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
