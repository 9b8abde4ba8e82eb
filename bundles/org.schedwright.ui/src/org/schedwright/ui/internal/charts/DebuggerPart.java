package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Hit;
import org.schedwright.charts.Viewport;
import org.schedwright.charts.internal.standard.GanttChart;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.Words;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Pass;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.engine.Debugger;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** Steps forward and back through the scheduling passes of the selected scenario. */
public final class DebuggerPart implements ChartCanvas.Source {
  /** A pass, with where it stands among all. */
  private record Position(
      ScenarioResult result, Debugger debugger, int place, Pass pass, int followed)
      implements Exports.FigureMaker {
    /** The chart reaches as far as the jobs around it last, and takes in the first reservation. */
    @Override
    public Figure make(int width, int height, Progress progress) {
      FilteredResults alone =
          result
              .index()
              .cached(
                  FilteredResults.class,
                  List.of(result.name(), result.colour()),
                  () -> FilteredResults.of(List.of(result), 0));
      long ahead =
          pass.reservations().values().stream()
              .findFirst()
              .map(
                  reserved ->
                      Math.min(reserved.to(), 2 * reserved.from() - pass.time()) - pass.time())
              .orElse(0L);
      long reach =
          TimeBins.roundLength(
              Math.max(Math.min(6 * Durations.HOUR, alone.extent().length() / 2), ahead));
      var span = new Span(pass.time() - reach / 2, pass.time() + reach);
      Figure figure =
          GanttChart.draw(
              new Viewport(
                  alone.within(span),
                  width,
                  height,
                  followed < 0
                      ? OptionalLong.empty()
                      : OptionalLong.of(result.index().key(followed))),
              Optional.of(pass));
      // It follows the pass, and not the time window that the other charts share.
      return new Figure(figure.chart(), figure.data(), false, figure.probe());
    }
  }

  private final Selection selection;
  private final Simulations simulations;
  private final LatestTask task;
  private final LatestTask ahead;
  private final Text time;
  private final Text job;
  private final Label caption;
  private final ChartCanvas chart;
  private final DataTableView queue;
  private Optional<Position> position = Optional.empty();
  private Optional<ScenarioResult> debugged = Optional.empty();

  @Inject
  public DebuggerPart(
      Composite parent,
      Tasks tasks,
      Selection selection,
      Simulations simulations,
      ShownResults shownResults,
      Exports exports) {
    this.selection = selection;
    this.simulations = simulations;
    task = new LatestTask(tasks);
    ahead = new LatestTask(tasks);
    Composite page = Ui.page(parent);
    Composite bar = Ui.row(page, 5, 4);
    tools(new ToolBar(bar, SWT.FLAT));
    time = field(bar, "At", "debugger.time", 150);
    job = field(bar, "Follow job", "debugger.job", 70);
    Ui.onCommit(
        time,
        () ->
            position
                .filter(
                    now ->
                        !time.getText().equals(now.result.jobs().clock().format(now.pass.time())))
                .ifPresent(now -> goToTime(time.getText())));
    Ui.onCommit(job, () -> follow(job.getText().strip()));
    caption = Ui.named(Ui.paragraph(Ui.row(page, 1, 6), "", Ui.INK), "debugger.caption");
    SashForm halves = Ui.fill(new SashForm(page, SWT.VERTICAL));
    chart = new ChartCanvas(halves, tasks, selection, shownResults, exports, "The pass", this);
    queue =
        new DataTableView(
            halves,
            "debugger.queue",
            tasks,
            row -> position.ifPresent(now -> choose(now.result, now.pass.rows().get(row))),
            row -> {});
    Stream.of(chart.control(), queue.table())
        .forEach(control -> control.addListener(SWT.KeyDown, this::key));
    new WhenVisible(caption, this::refresh)
        .on(shownResults.changed, selection.partChanged, selection.jobChanged);
  }

  private static Text field(Composite bar, String label, String id, int width) {
    Ui.label(bar, label);
    Text text = Ui.named(new Text(bar, SWT.BORDER), id);
    GridDataFactory.swtDefaults().hint(width, SWT.DEFAULT).applyTo(text);
    return text;
  }

  private void tools(ToolBar bar) {
    Ui.named(
        Ui.tool(bar, "‹‹", "The last pass that starts a job (Shift+F7)", () -> step(-1, true)),
        "debugger.lastStart");
    Ui.named(
        Ui.tool(bar, "‹ Back", "The pass before (F7)", () -> step(-1, false)), "debugger.back");
    Ui.named(Ui.tool(bar, "Next ›", "The next pass (F8)", () -> step(1, false)), "debugger.next");
    Ui.named(
        Ui.tool(bar, "››", "The next pass that starts a job (Shift+F8)", () -> step(1, true)),
        "debugger.nextStart");
    Ui.named(
        Ui.tool(
            bar,
            "Its Arrival",
            "The pass in which the followed job arrives",
            () -> goToJob(Attempts::arrival)),
        "debugger.arrival");
    Ui.named(
        Ui.tool(bar, "Its Start", "The pass in which it starts", () -> goToJob(Attempts::start)),
        "debugger.start");
  }

  private void key(Event event) {
    if (event.keyCode == SWT.F7 || event.keyCode == SWT.F8) {
      step(event.keyCode == SWT.F7 ? -1 : 1, (event.stateMask & SWT.SHIFT) != 0);
    }
  }

  /** The selected job, or else the one that waited longest. */
  private int followed(ScenarioResult result) {
    return selection.job().stream()
        .flatMapToInt(chosen -> result.index().find(chosen.key()).stream())
        .findFirst()
        .orElseGet(
            () ->
                result
                    .index()
                    .cached(
                        Integer.class,
                        DebuggerPart.class,
                        () ->
                            IntStream.of(result.index().started())
                                .filter(row -> row < result.jobs().size())
                                .reduce(
                                    (one, other) ->
                                        result.attempts().waited(other)
                                                > result.attempts().waited(one)
                                            ? other
                                            : one)
                                .orElse(-1)));
  }

  private void refresh() {
    Optional<Scenario> scenario = selection.scenario();
    debugged = scenario.flatMap(simulations::result);
    if (debugged.isEmpty()) {
      task.cancel();
      say(
          scenario
              .flatMap(simulations::problem)
              .orElse(
                  scenario.filter(Scenario::isShown).isPresent()
                      ? "Simulating…"
                      : "Tick and select a scenario."));
      return;
    }
    ScenarioResult result = debugged.get();
    int row = followed(result);
    // It stays at its moment through an edit of the policy, and for a job that waits then.
    Optional<Position> kept =
        position.filter(
            now ->
                now.followed == row
                    || now.pass.rows().contains(row)
                    || now.result.index() == result.index() && isRunning(now, row));
    go(
        debugger ->
            debugger.at(
                kept.map(now -> now.pass.time())
                    .orElse(row < 0 ? 0 : result.attempts().arrival()[row])));
  }

  private static boolean isRunning(Position now, int row) {
    return row >= 0
        && now.result.attempts().started(row)
        && now.result.attempts().start()[row] <= now.pass.time()
        && now.result.attempts().end()[row] > now.pass.time();
  }

  private void step(int direction, boolean toStart) {
    position.ifPresent(
        now ->
            go(
                debugger ->
                    toStart
                        ? debugger.nextStart(now.place, direction)
                        : Math.max(0, Math.min(debugger.count() - 1, now.place + direction))));
  }

  private void goToTime(String text) {
    debugged.ifPresent(result -> go(debugger -> debugger.at(result.jobs().clock().parse(text))));
  }

  private void goToJob(Function<Attempts, long[]> times) {
    position
        .filter(now -> now.followed >= 0)
        .ifPresent(
            now -> go(debugger -> debugger.at(times.apply(now.result.attempts())[now.followed])));
  }

  private void follow(String id) {
    debugged
        .filter(result -> !id.isEmpty())
        .ifPresent(
            result ->
                IntStream.range(0, result.jobs().size())
                    .filter(row -> result.jobs().id(row).equals(id))
                    .findFirst()
                    .ifPresentOrElse(
                        row -> choose(result, row),
                        () -> Ui.setText(caption, "The log has no job " + id + ".")));
  }

  private void choose(ScenarioResult result, int row) {
    selection.chooseJob(
        Optional.of(new Selection.ChosenJob(result.name(), result.index().key(row))));
  }

  private void go(ToIntFunction<Debugger> target) {
    debugged.ifPresent(
        result -> {
          int followed = followed(result);
          task.<Position>run(
              "Replaying the passes",
              progress -> {
                Debugger debugger = Debugger.of(result, progress);
                int place = target.applyAsInt(debugger);
                return new Position(
                    result, debugger, place, debugger.get(place, followed, progress), followed);
              },
              this::show,
              failure -> say(InputException.explain(failure)));
        });
  }

  private void say(String text) {
    if (!caption.isDisposed()) {
      Ui.setText(caption, text);
      debugged =
          debugged.filter(result -> position.filter(now -> now.result == result).isPresent());
      queue.clear();
      chart.sourceChanged();
    }
  }

  private void show(Position now) {
    if (caption.isDisposed()) {
      return;
    }
    position = Optional.of(now);
    Pass pass = now.pass;
    time.setText(now.result.jobs().clock().format(pass.time()));
    job.setText(now.followed < 0 ? "" : now.result.jobs().id(now.followed));
    Ui.setText(
        caption,
        "“"
            + now.result.name()
            + "”, pass "
            + Unit.count(now.place + 1)
            + " of "
            + Unit.count(now.debugger.count())
            + ": "
            + Unit.count(pass.waiting(), "job", "waits", "wait")
            + " for "
            + Unit.count(pass.freeCores(), "free core")
            + ", and "
            + (pass.started().isEmpty()
                ? "none starts."
                : pass.started().size()
                    + Words.agreeing(pass.started().size(), " starts.", " start."))
            + pass.decision(now.followed)
                .map(
                    decision ->
                        "\nJob "
                            + job.getText()
                            + ", in place "
                            + pass.queue()
                                .columns()
                                .get(0)
                                .format(pass.rows().indexOf(now.followed), pass.queue().clock())
                            + ": "
                            + StringUtils.uncapitalize(decision)
                            + ".")
                .orElse("\nJob " + job.getText() + " is not in the queue."));
    queue.show(
        pass.queue(), Rows.all(pass.queue().size()), row -> pass.rows().get(row) == now.followed);
    chart.sourceChanged();
    ahead.<Position>run(
        "",
        progress -> {
          now.debugger.prepareAround(now.place, now.followed, Progress.NONE);
          return now;
        },
        done -> {},
        failure -> {});
  }

  @Override
  public Optional<Exports.FigureMaker> maker() {
    return position.filter(now -> debugged.isPresent()).map(now -> now);
  }

  @Override
  public boolean isStale() {
    return false;
  }

  @Override
  public String whyEmpty() {
    return "";
  }

  @Override
  public void open(Hit hit) {
    if (hit instanceof Hit.OfJob clicked) {
      selection.chooseJob(Optional.of(new Selection.ChosenJob(clicked.scenario(), clicked.key())));
    }
  }

  @Focus
  void focus() {
    queue.table().setFocus();
  }
}
