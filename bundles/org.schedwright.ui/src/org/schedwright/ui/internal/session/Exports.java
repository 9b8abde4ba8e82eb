package org.schedwright.ui.internal.session;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.ImageTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.schedwright.analysis.internal.JobColumns;
import org.schedwright.analysis.internal.Repeats;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.charts.internal.Figure;
import org.schedwright.export.internal.FigureFormat;
import org.schedwright.export.internal.FileNames;
import org.schedwright.export.internal.StudyExport;
import org.schedwright.export.internal.SwfWriter;
import org.schedwright.export.internal.TableFormat;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.InputFiles;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.table.DataTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.internal.Engine;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.Sites;
import org.schedwright.study.internal.Studies;
import org.schedwright.study.internal.StudySummary;
import org.schedwright.traces.SiteFormat;
import org.schedwright.ui.internal.widgets.Ui;

/** Asks where to write, then writes in the background. */
public final class Exports {
  /** Makes a chart for a size, on any thread. */
  @FunctionalInterface
  public interface FigureMaker {
    Figure make(int width, int height, Progress progress);

    /** At the size for export. */
    default Figure make() {
      return make(FigureFormat.WIDTH, FigureFormat.HEIGHT, Progress.NONE);
    }
  }

  /** A chart in the window. */
  public interface ChartOnShow {
    String label();

    boolean isVisible();

    /** Empty while there is nothing current to draw. */
    Optional<FigureMaker> maker();
  }

  private static final List<String> TABLES =
      Arrays.stream(TableFormat.values()).map(TableFormat::extension).toList();

  private final Session session;

  /** The one that had the focus last comes first. */
  private final Deque<ChartOnShow> charts = new ArrayDeque<>();

  Exports(Session session) {
    this.session = session;
  }

  /** Lets the menu commands reach a chart while its control lives. */
  public void register(Control control, ChartOnShow chart) {
    charts.addLast(chart);
    control.addListener(SWT.Dispose, event -> charts.remove(chart));
    control.addListener(
        SWT.FocusIn,
        event -> {
          charts.remove(chart);
          charts.addFirst(chart);
        });
  }

  public Optional<ChartOnShow> activeChart() {
    return charts.stream()
        .filter(chart -> chart.isVisible() && chart.maker().isPresent())
        .findFirst();
  }

  public void chart(ChartOnShow chart) {
    chart
        .maker()
        .ifPresent(
            maker ->
                save(
                    "Export the Chart",
                    chart.label(),
                    Arrays.stream(FigureFormat.values()).map(FigureFormat::extension).toList(),
                    file -> FigureFormat.write(maker.make(), file)));
  }

  public void chartData(ChartOnShow chart) {
    chart.maker().ifPresent(maker -> table(chart.label(), () -> maker.make().data().get()));
  }

  public void copy(ChartOnShow chart) {
    chart
        .maker()
        .ifPresent(
            maker ->
                session.tasks.<ImageData>run(
                    "",
                    progress ->
                        Ui.imageData(
                            maker.make().paint(FigureFormat.WIDTH, FigureFormat.HEIGHT, 2).image()),
                    image -> {
                      var clipboard = new Clipboard(Display.getCurrent());
                      clipboard.setContents(
                          new Object[] {image}, new Transfer[] {ImageTransfer.getInstance()});
                      clipboard.dispose();
                      session.prompts.tell("Copied the chart \"" + chart.label() + "\".");
                    },
                    failure -> session.prompts.fail("Cannot Copy the Chart", failure)));
  }

  /** The table is made in the background. */
  public void table(String name, Supplier<DataTable> table) {
    save("Export the Table", name, TABLES, file -> TableFormat.write(table.get(), file));
  }

  public void comparison() {
    session
        .scenes
        .current()
        .ifPresent(scene -> table("comparison", () -> scene.comparison().table()));
  }

  /** Those in the filter and time window, in every scenario. */
  public void jobs() {
    session
        .scenes
        .current()
        .ifPresent(
            scene ->
                table(
                    "jobs",
                    () ->
                        JobColumns.stacked(
                            scene.results(),
                            scenario -> scene.rows(scenario, Scene.Scope.SUBMITTED))));
  }

  /** The selected scenario's result, if it is ticked and has run. */
  public Optional<ScenarioResult> selectedResult() {
    return session.attention.scenario().flatMap(session.simulations::result);
  }

  public void workload() {
    selectedResult()
        .ifPresent(
            result ->
                save(
                    "Export the Workload",
                    "workload of " + result.name(),
                    List.of("swf"),
                    file ->
                        SwfWriter.writeWorkload(
                            result.jobs(), result.schedule().capacity(), file)));
  }

  public void schedule() {
    selectedResult()
        .ifPresent(
            result ->
                save(
                    "Export the Schedule",
                    "schedule of " + result.name(),
                    List.of("swf"),
                    file -> SwfWriter.writeSchedule(result, file)));
  }

  /** In the words of a batch system's own configuration. */
  public void policy(SiteFormat format, PolicyConfig policy) {
    save(
        "Export the Policy",
        "policy",
        List.of("conf"),
        file -> Sites.save(session.plugins(), format, policy, file));
  }

  /** That of the selected scenario, with its overrides. */
  public void selectedPolicy() {
    try {
      PolicyConfig policy =
          new ScenarioSettings(session.plugins(), session.attention.scenario().orElseThrow())
              .spec()
              .run()
              .policy()
              .orElseThrow(
                  () ->
                      new InputException("The record has no policy. Select a simulated scenario."));
      policy(session.plugins().get(SiteFormat.class, "slurm"), policy);
    } catch (InputException e) {
      session.prompts.fail("Cannot Export the Policy", e);
    }
  }

  public void report() {
    study(
        "Export the Report",
        title -> session.prompts.chooser().save(title, "report", List.of("html")),
        (export, file, progress) -> export.writeReport(file));
  }

  public void everything() {
    InputFiles inputs = inputs();
    study(
        "Export Everything",
        title -> session.prompts.chooser().folder(title),
        (export, folder, progress) -> export.writeAll(folder, inputs, progress));
  }

  @FunctionalInterface
  private interface StudyWriter {
    void write(StudyExport export, Path target, Progress progress);
  }

  /** Like {@code run}, it covers every ticked scenario in full, whatever the filter and window. */
  private void study(String title, Function<String, Optional<Path>> choose, StudyWriter writer) {
    int answer =
        session.prompts.ask(
            title,
            "Should the names of users, groups, queues, jobs and files be disguised? Scenario names"
                + " stay as they are.",
            "Keep Names",
            "Disguise Names",
            "Cancel");
    Optional<Path> target = answer == 0 || answer == 1 ? choose.apply(title) : Optional.empty();
    Study study = session.document.study();
    List<Scenario> sound =
        Studies.shown(study).stream()
            .filter(scenario -> session.simulations.problem(scenario).isEmpty())
            .toList();
    List<String> leftOut = leftOut(study);
    List<ScenarioSettings> scenarios =
        sound.stream().map(scenario -> new ScenarioSettings(session.plugins(), scenario)).toList();
    List<Optional<ScenarioResult>> known = sound.stream().map(session.simulations::result).toList();
    int baseline = Math.max(0, Studies.baseline(study).map(sound::indexOf).orElse(0));
    Optional<Repeats> repeats = session.repeating.result();
    var summary = new StudySummary(session.plugins(), study, Map.of(), answer == 1);
    Engine engine = session.engine();
    target.ifPresent(
        path ->
            write(
                path,
                progress -> {
                  List<ScenarioResult> results =
                      IntStream.range(0, known.size())
                          .mapToObj(
                              i ->
                                  known
                                      .get(i)
                                      .orElseGet(
                                          () -> engine.result(scenarios.get(i).spec(), progress)))
                          .map(
                              result ->
                                  leftOut.stream()
                                      .reduce(result, ScenarioResult::assuming, (a, b) -> b))
                          .toList();
                  writer.write(
                      new StudyExport(summary.facts(engine, progress), results, baseline, repeats),
                      path,
                      progress);
                }));
  }

  private List<String> leftOut(Study study) {
    return Studies.shown(study).stream()
        .flatMap(
            scenario ->
                session
                    .simulations
                    .problem(scenario)
                    .map(
                        problem ->
                            "A scenario is left out. In \"" + scenario.getName() + "\": " + problem)
                    .stream())
        .toList();
  }

  private InputFiles inputs() {
    return InputFiles.of(session.document.study()).and(session.document.file().stream().toList());
  }

  private void save(String title, String name, List<String> extensions, Consumer<Path> writer) {
    session
        .prompts
        .chooser()
        .save(title, FileNames.slug(name), extensions)
        .ifPresent(file -> write(file, progress -> writer.accept(file)));
  }

  private void write(Path target, Consumer<Progress> writer) {
    session.prompts.tell("Writing " + target + "…");
    InputFiles inputs = inputs();
    session.tasks.run(
        "Writing " + target.getFileName(),
        progress -> {
          inputs.spare(target);
          writer.accept(progress);
          return target;
        },
        written -> session.prompts.tell("Exported " + written),
        failure -> session.prompts.fail("The Export Failed", failure));
  }
}
