package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.ImageTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.charts.Figure;
import org.schedwright.charts.internal.drawing.Picture;
import org.schedwright.export.FigureFormat;
import org.schedwright.export.TableFormat;
import org.schedwright.export.Texts;
import org.schedwright.export.internal.ComparisonTables;
import org.schedwright.export.internal.FigureFiles;
import org.schedwright.export.internal.FigureStyle;
import org.schedwright.export.internal.FileNames;
import org.schedwright.export.internal.StudyArchive;
import org.schedwright.export.internal.StudyExport;
import org.schedwright.export.internal.SwfWriter;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.Entries;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.study.Entry;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.table.DataTable;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.ChangeText;
import org.schedwright.study.internal.edit.Sites;
import org.schedwright.traces.SiteFormat;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Asking;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Repeating;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.session.StudyDocument;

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

    default Figure make(FigureStyle style) {
      return style.apply(make(style.width(), style.height(), Progress.NONE));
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

  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final Simulations simulations;
  private final ShownResults shownResults;
  private final Repeating repeating;
  private final Asking asking;

  /** The one that had the focus last comes first. */
  private final Deque<ChartOnShow> charts = new ArrayDeque<>();

  @Inject
  public Exports(
      Tasks tasks,
      Prompts prompts,
      StudyDocument document,
      Selection selection,
      Simulations simulations,
      ShownResults shownResults,
      Repeating repeating,
      Asking asking) {
    this.asking = asking;
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    this.simulations = simulations;
    this.shownResults = shownResults;
    this.repeating = repeating;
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
                tasks.<String>run(
                    "",
                    progress -> FigureStyle.prefix(maker.make()),
                    prefix -> tasks.post(() -> chart(chart.label(), maker, prefix)),
                    failure -> prompts.fail("Cannot Export the Chart", failure)));
  }

  private void chart(String label, FigureMaker maker, String prefix) {
    List<Entry> stored = document.study().getExports();
    new FigureDialog(prompts.shell(), tasks, maker, FigureStyle.of(prefix, Entries.toMap(stored)))
        .ask()
        .ifPresent(
            style -> {
              if (!style.equals(FigureStyle.of(prefix, Entries.toMap(stored)))) {
                document.edit(
                    "Change how a chart is exported",
                    () ->
                        style
                            .values()
                            .forEach((key, value) -> Entries.put(stored, prefix + key, value)));
              }
              save(
                  "Export the Chart",
                  label,
                  Arrays.stream(FigureFormat.values()).map(FigureFormat::extension).toList(),
                  file -> FigureFiles.write(maker.make(style), style, file));
            });
  }

  public void chartData(ChartOnShow chart) {
    chart.maker().ifPresent(maker -> table(chart.label(), () -> maker.make().data().get()));
  }

  public void copy(ChartOnShow chart) {
    chart
        .maker()
        .ifPresent(
            maker ->
                tasks.<ImageData>run(
                    "",
                    progress ->
                        Ui.imageData(
                            Picture.of(maker.make(), FigureFormat.WIDTH, FigureFormat.HEIGHT, 2)
                                .image()),
                    image -> {
                      var clipboard = new Clipboard(Display.getCurrent());
                      clipboard.setContents(
                          new Object[] {image}, new Transfer[] {ImageTransfer.getInstance()});
                      clipboard.dispose();
                      prompts.tell("Copied the chart \"" + chart.label() + "\".");
                    },
                    failure -> prompts.fail("Cannot Copy the Chart", failure)));
  }

  /** The table is made in the background. */
  public void table(String name, Supplier<DataTable> table) {
    save("Export the Table", name, TABLES, file -> TableFormat.write(table.get(), file));
  }

  /** The text is made in the background. */
  public void text(String name, String extension, Supplier<String> text) {
    save("Export", name, List.of(extension), file -> Texts.write(text.get(), file));
  }

  public void comparison() {
    List<String> columns = List.copyOf(document.study().getColumns());
    shownResults
        .current()
        .map(results -> new ComparisonTables(results, repeating.resultFor(results)))
        .ifPresent(
            tables ->
                save(
                    "Export the Comparison",
                    "comparison",
                    Stream.concat(TABLES.stream(), Stream.of("tex")).toList(),
                    file -> {
                      if (file.toString().endsWith(".tex")) {
                        Texts.write(tables.latex(columns), file);
                      } else {
                        TableFormat.write(tables.data(), file);
                      }
                    }));
  }

  /** Those in the filter and time window, in every scenario. */
  public void jobs() {
    shownResults
        .current()
        .ifPresent(
            results ->
                table(
                    "jobs",
                    () ->
                        JobColumns.stacked(
                            results.all(),
                            scenario -> results.rows(scenario, FilteredResults.Scope.SUBMITTED))));
  }

  /** The selected scenario's result, if it is ticked and has run. */
  public Optional<ScenarioResult> selectedResult() {
    return selection.scenario().flatMap(simulations::result);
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
    byte[] text = Sites.write(document.plugins(), format, policy).getBytes(StandardCharsets.UTF_8);
    save(
        "Export the Policy",
        "policy",
        List.of("conf"),
        file -> AtomicFiles.write(file, out -> out.write(text)));
  }

  /** What the selected scenario changes of the site. It is shown before it is saved. */
  public void changes(Scenario selected) {
    OpenStudy copy = document.copy();
    Scenario scenario =
        copy.model().getScenarios().get(document.study().getScenarios().indexOf(selected));
    SiteFormat slurm = document.plugins().get(SiteFormat.class, "slurm");
    tasks.run(
        "Finding the changes",
        progress -> new ChangeText(Sites.changes(copy.engine(), slurm, scenario, progress)),
        changes -> {
          var dialog = new ChangesDialog(prompts.shell(), scenario.getName(), changes);
          if (dialog.open() == 0) {
            text(scenario.getName(), dialog.extension(), dialog::text);
          }
        },
        failure -> prompts.fail("Cannot Write the Changes", failure));
  }

  public void report() {
    study(
        "Export the Report",
        true,
        title -> prompts.chooser().save(title, "report", List.of("html", "pdf")),
        (export, file, disguised, progress) -> {
          export.writeReport(file, progress);
          return List.of();
        });
  }

  public void brief() {
    study(
        "Export the Brief",
        false,
        title -> prompts.chooser().save(title, "brief", List.of("pdf", "html")),
        (export, file, disguised, progress) -> {
          export.writeBrief(file, progress);
          return List.of();
        });
  }

  /** The study with its inputs, for another machine. */
  public void archive() {
    String title = "Export the Study with Its Inputs";
    int answer =
        prompts.ask(
            title,
            "Should the names of people, jobs and the parts of the machine be disguised?",
            "Keep Names",
            "Disguise Names",
            "Cancel");
    OpenStudy copy = document.copy();
    Optional.of(answer)
        .filter(chosen -> chosen == 0 || chosen == 1)
        .flatMap(chosen -> prompts.chooser().save(title, "study", List.of("zip")))
        .ifPresent(
            file -> write(file, progress -> StudyArchive.write(copy, answer == 1, file, progress)));
  }

  public void everything() {
    Map<String, Set<String>> formats = new LinkedHashMap<>();
    formats.put("All: charts as PNG, SVG and PDF; tables as CSV, xlsx and JSON", Set.of());
    formats.put("For slides: PNG and xlsx", Set.of("png", "xlsx"));
    formats.put("For a paper: PDF and CSV", Set.of("pdf", "csv"));
    formats.put("For the web: SVG and JSON", Set.of("svg", "json"));
    Set<String> chosen = new HashSet<>();
    InputFiles inputs = inputs();
    study(
        "Export Everything",
        true,
        title ->
            prompts.choose(title, "In which formats?", List.copyOf(formats.keySet())).stream()
                .boxed()
                .findFirst()
                .flatMap(
                    answer -> {
                      chosen.addAll(List.copyOf(formats.values()).get(answer));
                      return prompts.chooser().folder(title);
                    }),
        (export, folder, disguised, progress) ->
            export.writeAll(folder, chosen, inputs, disguised, progress));
  }

  @FunctionalInterface
  private interface StudyWriter {
    /** Returns what the user must be told besides. */
    List<String> write(StudyExport export, Path target, boolean disguised, Progress progress);
  }

  /** Like {@code run}, it covers every ticked scenario in full, whatever the filter and window. */
  private void study(
      String title, boolean inFull, Function<String, Optional<Path>> choose, StudyWriter writer) {
    var dialog = new ReportDialog(prompts.shell(), title, document, inFull);
    if (dialog.open() != 0) {
      return;
    }
    dialog.keep();
    Optional<Path> target = choose.apply(title);
    var whole = new WholeStudy(document, simulations, asking, repeating.result());
    boolean disguised = dialog.isDisguised();
    target.ifPresent(
        path ->
            writeAndTell(
                path,
                progress ->
                    writer.write(
                        disguised ? whole.disguised(progress) : whole.named(progress),
                        path,
                        disguised,
                        progress)));
  }

  private InputFiles inputs() {
    return InputFiles.of(document.study()).and(document.file().stream().toList());
  }

  private void save(String title, String name, List<String> extensions, Consumer<Path> writer) {
    prompts
        .chooser()
        .save(title, FileNames.slug(name), extensions)
        .ifPresent(file -> write(file, progress -> writer.accept(file)));
  }

  private void write(Path target, Consumer<Progress> writer) {
    writeAndTell(
        target,
        progress -> {
          writer.accept(progress);
          return List.of();
        });
  }

  private void writeAndTell(Path target, Function<Progress, List<String>> writer) {
    prompts.tell("Writing " + target + "…");
    InputFiles inputs = inputs();
    tasks.<List<String>>run(
        "Writing " + target.getFileName(),
        progress -> {
          inputs.spare(target);
          return writer.apply(progress);
        },
        remarks -> prompts.tell(("Exported " + target + " " + String.join(" ", remarks)).strip()),
        failure -> prompts.fail("The Export Failed", failure));
  }
}
