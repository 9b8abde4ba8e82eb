package org.schedwright.ui.internal.editor;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Text;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.ManualJob;
import org.schedwright.model.study.SourceFile;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.TransformUse;
import org.schedwright.model.study.Workload;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.edit.StudySummary;
import org.schedwright.study.internal.workload.AddJobs;
import org.schedwright.study.internal.workload.Merge;
import org.schedwright.traces.Importer;
import org.schedwright.traces.Log;
import org.schedwright.ui.Menus;
import org.schedwright.ui.PluginForms;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Imports;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.StudyDocument;

/** A workload's source, and its stack of transforms. */
final class WorkloadForm {

  private static final String NONE = "(none)";

  private final PluginForms forms;
  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Logs logs;
  private final Imports imports;
  private final Workload workload;

  WorkloadForm(
      Tasks tasks,
      Prompts prompts,
      StudyDocument document,
      Logs logs,
      Imports imports,
      PluginForms forms,
      Workload workload) {
    this.forms = forms;
    this.workload = workload;
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    this.logs = logs;
    this.imports = imports;
  }

  void create(Composite body) {
    Composite top = Ui.row(body, 2, 0);
    Ui.heading(top, "Workload: " + workload.getName());
    Ui.named(Menus.menuButton(top, "Add Transform", this::fillTransforms), "editor:add");
    Label facts = Ui.paragraph(body, "", Ui.MUTED);
    forms
        .form()
        .onUpdate(
            () ->
                Ui.setText(
                    facts, logs.log(workload).map(WorkloadForm::describe).orElse("Not read yet.")));
    source(body);
    workload.getTransforms().forEach(use -> transform(body, use));
    if (workload.getTransforms().isEmpty()) {
      Ui.paragraph(
          body,
          "Add a transform to cut, filter, scale or extend the jobs of every scenario on this"
              + " workload. The log itself is never changed.",
          Ui.MUTED);
    }
  }

  private void source(Composite body) {
    for (SourceFile file : workload.getFiles()) {
      Composite row = Ui.row(body, 2, 0);
      Label path = Ui.paragraph(row, "", Ui.INK);
      forms.form().onUpdate(() -> Ui.setText(path, file.getPath()));
      Ui.button(row, "Locate…", () -> logs.locate(file));
    }
    if (!workload.getFiles().isEmpty()) {
      Ui.named(Ui.button(body, "Import Settings…", () -> imports.review(workload)), "editor:import")
          .setToolTipText("The format, time zone, encoding and columns");
    }
    Optional<Plugin> plugin = Studies.sourcePlugin(document.plugins(), workload);
    if (plugin.filter(Importer.class::isInstance).isEmpty()) {
      forms.settings(body, "workload.source", workload.getSource(), plugin);
    }
  }

  private void add(Transform kind) {
    TransformUse use = StudyFactory.eINSTANCE.createTransformUse();
    use.setPlugin(kind.id());
    document.edit("Add " + kind.label(), () -> workload.getTransforms().add(use));
    forms.form().scrollToEnd();
  }

  private void transform(Composite body, TransformUse use) {
    Optional<Transform> installed = document.plugins().find(Transform.class, use.getPlugin());
    forms.stackTools(
        forms.switchRow(body, use, installed), workload.getTransforms(), use, "transform");
    forms.settings(body, "workload." + use.getPlugin(), use, installed);
    if (use.getPlugin().equals(Merge.ID)) {
      merge(body, use);
    } else if (use.getPlugin().equals(AddJobs.ID)) {
      jobs(body, use);
    }
  }

  private void merge(Composite body, TransformUse use) {
    List<Workload> others =
        document.study().getWorkloads().stream().filter(other -> other != workload).toList();
    List<String> names =
        Stream.concat(Stream.of(NONE), others.stream().map(Workload::getName)).toList();
    Composite grid = PluginForms.columns(body);
    forms.field(
        grid,
        "workload.merge.other",
        Setting.choice("other", "Other workload", names).help("The workload whose jobs are added."),
        () -> use.getOther() == null ? NONE : use.getOther().getName(),
        name ->
            use.setOther(names.indexOf(name) == 0 ? null : others.get(names.indexOf(name) - 1)));
    Ui.button(grid, "Add a Log to the Study…", imports::addLog);
  }

  private void jobs(Composite body, TransformUse use) {
    Composite grid = Ui.row(body, 7, 0);
    Stream.of("Name", "User", "After first submit", "Run time", "Limit (0: none)", "Cores", "")
        .forEach(heading -> Ui.label(grid, heading).setForeground(Ui.MUTED));
    for (ManualJob job : use.getJobs()) {
      cell(grid, Setting.text("name", "Name", ""), job::getName, job::setName);
      cell(grid, Setting.text("user", "User", ""), job::getUser, job::setUser);
      seconds(grid, "Submit time", 0, job::getSubmit, job::setSubmit);
      seconds(grid, "Run time", Durations.SECOND, job::getRunTime, job::setRunTime);
      seconds(grid, "Time limit", 0, job::getTimeLimit, job::setTimeLimit);
      cell(
          grid,
          SettingPaths.coresSetting(1),
          () -> Integer.toString(job.getCores()),
          text -> job.setCores(Integer.parseInt(text)));
      Ui.button(grid, "Remove", forms.later("Remove a job", () -> use.getJobs().remove(job)));
    }
    Ui.named(
        Ui.button(
            body,
            "Add Job",
            forms.later(
                "Add a job",
                () -> {
                  ManualJob job = StudyFactory.eINSTANCE.createManualJob();
                  job.setName(Studies.freeName("added", use.getJobs()));
                  job.setRunTime(Durations.HOUR / Durations.SECOND);
                  job.setTimeLimit(2 * job.getRunTime());
                  use.getJobs().add(job);
                })),
        "editor:addJob");
  }

  private void seconds(
      Composite grid, String label, long least, LongSupplier read, LongConsumer write) {
    Setting<Long> setting = Setting.duration(label, label, least, least, Durations.MAX);
    cell(
        grid,
        setting,
        () -> Durations.exact(read.getAsLong() * Durations.SECOND),
        text -> write.accept(setting.parse(text) / Durations.SECOND));
  }

  private void cell(
      Composite grid, Setting<?> setting, Supplier<String> read, Consumer<String> write) {
    Text text = Ui.named(new Text(grid, SWT.BORDER), "editor:job." + setting.label());
    GridDataFactory.fillDefaults().grab(true, false).hint(40, SWT.DEFAULT).applyTo(text);
    forms
        .form()
        .onUpdate(
            new Runnable() {
              private String shown = "";

              @Override
              public void run() {
                if (!shown.equals(read.get())) {
                  text.setText(read.get());
                }
                shown = read.get();
              }
            });
    Ui.onCommit(
        text,
        () -> {
          try {
            String value = setting.normalise(text.getText());
            text.setForeground(null);
            if (!value.equals(read.get())) {
              document.edit("Change a job", () -> write.accept(value));
            }
          } catch (InputException e) {
            text.setForeground(Ui.WORSE);
            prompts.tell(InputException.explain(e));
          }
        });
  }

  private void fillTransforms(Menu menu) {
    for (Transform kind : document.plugins().all(Transform.class)) {
      Menus.item(menu, kind.label(), () -> tasks.post(() -> add(kind))).setToolTipText(kind.help());
    }
  }

  private static String describe(Log log) {
    return StudySummary.withoutGuess(log).entrySet().stream()
        .map(fact -> fact.getKey() + ": " + fact.getValue())
        .collect(Collectors.joining(" · "));
  }
}
