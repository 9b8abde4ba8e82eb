package org.schedwright.ui.internal.imports;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.fieldassist.AutoCompleteField;
import org.eclipse.jface.fieldassist.TextContentAdapter;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Unit;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.LoadedLog;
import org.schedwright.traces.Importer;
import org.schedwright.traces.LogSource;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.widgets.SettingField;

/** Asks how to read a log, and shows at once what each answer gives. */
public final class ImportWizard extends Dialog {
  /** The log as the user accepted it, with the machine's size if they gave one. */
  public record Answer(LogSource source, LoadedLog log, OptionalInt cores) {}

  private static final Setting<String> ZONE =
      Setting.text("zone", "Time zone", "")
          .help(
              "The site's, such as Europe/Berlin. It places times that have no offset. Empty takes"
                  + " the log's own, or else UTC.");
  private static final Setting<String> ENCODING =
      Setting.text("encoding", "Encoding", "UTF-8").help("Such as UTF-8, UTF-16 or windows-1252.");
  private static final String AUTOMATIC = "automatic";

  private final Tasks tasks;
  private final Engine engine;
  private final boolean asksSize;
  private final LatestTask task;
  private final List<SettingField> fields = new ArrayList<>();
  private LogSource source;
  private LogReading reading;
  private OptionalInt cores = OptionalInt.empty();
  private Optional<ScrollingForm> form = Optional.empty();
  private Optional<ImportPreview> preview = Optional.empty();

  public ImportWizard(
      Shell parent, Tasks tasks, Engine engine, LogReading first, boolean asksSize) {
    super(parent);
    this.tasks = tasks;
    this.engine = engine;
    this.asksSize = asksSize;
    task = new LatestTask(tasks);
    source = first.source();
    reading = first;
  }

  /** None if the user cancelled. */
  public Optional<Answer> ask() {
    boolean accepted = open() == OK;
    task.cancel();
    return accepted ? Optional.of(new Answer(source, reading.log(), cores)) : Optional.empty();
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected Point getInitialSize() {
    return new Point(1120, 620);
  }

  @Override
  @NonNullByDefault({})
  protected Control createDialogArea(Composite parent) {
    List<Path> files = source.files();
    getShell()
        .setText(
            "Import "
                + files.get(0).getFileName()
                + (files.size() > 1 ? " and " + (files.size() - 1) + " more" : ""));
    Composite area = Ui.fill(Ui.row(parent, 2, 0));
    area.setBackground(Ui.WHITE);
    area.setBackgroundMode(SWT.INHERIT_DEFAULT);
    Composite left = Ui.row(area, 1, 0);
    GridDataFactory.fillDefaults().grab(false, true).hint(330, SWT.DEFAULT).applyTo(left);
    form = Optional.of(new ScrollingForm(left));
    preview = Optional.of(new ImportPreview(area, tasks));
    return area;
  }

  @Override
  @NonNullByDefault({})
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, CANCEL, "Cancel", false);
    Ui.named(createButton(parent, OK, "Import", true), "import.accept");
    show(reading);
    form.ifPresent(shown -> shown.body().setFocus());
    // What the user types replaces the guess.
    parent
        .getDisplay()
        .asyncExec(
            () -> {
              if (Display.getCurrent().getFocusControl() instanceof Text first) {
                first.selectAll();
              }
            });
  }

  /**
   * A text that is still being typed counts. If it changes the reading, the user sees that first.
   */
  @Override
  protected void okPressed() {
    List.copyOf(fields).forEach(SettingField::commit);
    if (isReady() && fields.stream().allMatch(SettingField::isValid)) {
      super.okPressed();
    }
  }

  private boolean isReady() {
    return reading.source().equals(source) && reading.loaded().isPresent();
  }

  private void change(LogSource changed) {
    source = changed;
    getButton(OK).setEnabled(false);
    preview.ifPresent(ImportPreview::showBusy);
    task.run(
        "Reading " + changed.files().get(0).getFileName(),
        progress -> LogReading.of(engine, changed, progress),
        this::show,
        failure ->
            show(
                new LogReading(
                    changed,
                    reading.importer(),
                    reading.settings(),
                    Optional.empty(),
                    InputException.explain(failure),
                    reading.firstRows())));
  }

  private void show(LogReading done) {
    reading = done;
    getButton(OK).setEnabled(isReady());
    preview.ifPresent(shown -> shown.show(done));
    form.ifPresent(
        shown ->
            shown.show(
                done.settings().stream()
                    .map(setting -> List.of(setting.key(), setting.choices()))
                    .toList(),
                body -> build(shown)));
  }

  private void build(ScrollingForm shown) {
    fields.clear();
    Composite body = shown.body();
    if (asksSize) {
      size(shown);
    }
    Ui.heading(body, "The files");
    List<String> formats =
        Stream.concat(
                Stream.of(AUTOMATIC),
                engine.plugins().all(Importer.class).stream().map(Importer::id).sorted())
            .toList();
    field(
        shown,
        Setting.choice("format", "Format", formats)
            .help("By default it is recognised from the content."),
        () -> source.importer().id().isEmpty() ? AUTOMATIC : source.importer().id(),
        id ->
            change(
                new LogSource(
                    source.files(),
                    PluginConfig.of(id.equals(AUTOMATIC) ? "" : id),
                    source.zone(),
                    source.encoding())));
    Label format = Ui.named(Ui.paragraph(body, "", Ui.MUTED), "import.recognised");
    shown.onUpdate(
        () ->
            Ui.setText(
                format,
                reading
                    .importer()
                    .map(importer -> "Read as: " + importer.label())
                    .orElse("Not recognised.")));
    field(
        shown,
        ZONE,
        () -> source.zone(),
        zone -> change(new LogSource(source.files(), source.importer(), zone, source.encoding())));
    Ui.find(body, "import.zone")
        .map(Text.class::cast)
        .ifPresent(
            text -> {
              text.setMessage("UTC");
              new AutoCompleteField(
                  text,
                  new TextContentAdapter(),
                  ZoneId.getAvailableZoneIds().stream().sorted().toArray(String[]::new));
            });
    field(
        shown,
        ENCODING,
        () -> source.encoding(),
        encoding ->
            change(new LogSource(source.files(), source.importer(), source.zone(), encoding)));
    importerSettings(shown);
  }

  private void importerSettings(ScrollingForm shown) {
    Composite body = shown.body();
    if (!reading.settings().isEmpty()) {
      ((GridData) Ui.heading(body, "How to read them").getLayoutData()).verticalIndent = 8;
    }
    for (Setting<?> setting : reading.settings()) {
      field(
          shown,
          setting,
          () -> source.importer().settings().getOrDefault(setting.key(), setting.defaultText()),
          value -> change(source.with(setting.key(), value)));
    }
  }

  private void size(ScrollingForm shown) {
    Ui.heading(shown.body(), "The machine");
    IntSupplier offered = () -> reading.loaded().map(loaded -> loaded.log().cores()).orElse(1);
    field(
        shown,
        Setting.text("machine", "Cores", "").help("The size of the machine that ran these jobs."),
        () ->
            reading.loaded().isEmpty() && cores.isEmpty()
                ? ""
                : Integer.toString(cores.orElseGet(offered)),
        text ->
            cores =
                text.isEmpty()
                    ? OptionalInt.empty()
                    : OptionalInt.of(SettingPaths.coresSetting(1).parse(text)));
    Label basis = Ui.paragraph(shown.body(), "", Ui.MUTED);
    shown.onUpdate(
        () ->
            Ui.setText(
                basis,
                reading
                    .loaded()
                    .map(
                        loaded ->
                            loaded.log().coresGuessed()
                                ? "The log does not state the size. Its peak use of "
                                    + Unit.count(offered.getAsInt(), "core")
                                    + " is a guess: correct it if you know better.\n"
                                : "As the log states it.\n")
                    .orElse("A guess is offered once the log is read.\n")));
  }

  private void field(
      ScrollingForm shown, Setting<?> setting, Supplier<String> read, Consumer<String> write) {
    var field =
        new SettingField(
            shown.body(),
            "import." + setting.key(),
            setting,
            (value, gesture) -> {
              if (!value.equals(read.get())) {
                write.accept(value);
              }
            });
    fields.add(field);
    shown.onUpdate(() -> field.show(read.get(), false));
  }
}
