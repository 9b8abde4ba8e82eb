package org.schedwright.ui.internal.editor;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.model.Entries;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.PlatformPart;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.study.PartKind;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.platform.StandardPart;
import org.schedwright.ui.Editor;
import org.schedwright.ui.LayerList;
import org.schedwright.ui.Menus;
import org.schedwright.ui.PluginForms;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.SiteImports;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.session.StudyDocument;

/** A platform's parts, with the form of the selected one. */
final class PlatformEditor implements Editor {
  private static final String MACHINE = "machine";

  private final Composite page;

  private final StudyDocument document;
  private final Simulations simulations;
  private final ShownResults shownResults;
  private final Label heading;
  private final Label faults;
  private final LayerList parts;
  private final Button remove;
  private final ScrollingForm form;
  private final PluginForms forms;
  private Platform platform = StudyFactory.eINSTANCE.createPlatform();

  @Inject
  PlatformEditor(
      Composite parent,
      Tasks tasks,
      StudyDocument document,
      Simulations simulations,
      ShownResults shownResults,
      SiteImports siteImports,
      StudyActions edits) {
    this.document = document;
    this.simulations = simulations;
    this.shownResults = shownResults;
    page = Ui.column(parent);
    Composite top = Ui.row(page, 2, 8);
    heading = Ui.named(Ui.heading(top, ""), "editor:heading");
    Ui.named(
        Menus.menuButton(
            top,
            "Platform",
            menu -> {
              Menus.item(menu, "&Import Slurm Configuration…", siteImports::choose);
              Menus.item(menu, "D&uplicate", () -> edits.duplicate(platform));
              Menus.item(menu, "&Compare in a Scenario", () -> edits.addScenarioWith(platform));
            }),
        "editor:platform");
    faults = Ui.named(Ui.paragraph(Ui.row(page, 1, 8), "", Ui.WORSE), "editor:faults");
    SashForm sash = Ui.fill(new SashForm(page, SWT.HORIZONTAL));
    Composite left = Ui.column(sash);
    form = new ScrollingForm(sash);
    forms = new PluginForms(tasks, document, form);
    parts = new LayerList(left, "editor:parts", forms, this::refresh, this::remove);
    Composite buttons = Ui.row(left, 2, 4);
    Ui.named(
        Menus.menuButton(
            buttons,
            "Add",
            menu ->
                document
                    .plugins()
                    .all(PartKind.class)
                    .forEach(
                        kind ->
                            Menus.item(menu, kind.label(), () -> add(kind))
                                .setToolTipText(kind.help()))),
        "editor:addPart");
    remove = Ui.button(buttons, "Remove", this::remove);
    sash.setWeights(28, 72);
    simulations.changed.listen(page, this::showFaults);
  }

  @Override
  public boolean edits(Named part) {
    return part instanceof Platform;
  }

  private Optional<PartKind> kindOf(PlatformPart part) {
    return document.plugins().find(PartKind.class, part.getPlugin());
  }

  @Override
  public Composite page() {
    return page;
  }

  @Override
  public void show(Named part) {
    var shown = (Platform) part;
    if (shown != platform) {
      parts.rewind();
    }
    platform = shown;
    refresh();
  }

  private void refresh() {
    Ui.setText(
        heading,
        "Platform: "
            + platform.getName()
            + ", "
            + Platforms.describe(document.plugins(), platform));
    showFaults();
    List<LayerList.Row> rows =
        new ArrayList<>(List.of(new LayerList.Row(MACHINE, "Machine", "", true)));
    for (PlatformPart part : platform.getParts()) {
      String kind = kindOf(part).map(PartKind::label).orElse(part.getPlugin());
      rows.add(LayerList.Row.of(part, kind + ": " + part.getName(), kindOf(part)));
    }
    parts.show(rows);
    Optional<PlatformPart> selected = parts.selected(PlatformPart.class);
    remove.setEnabled(selected.isPresent());
    form.show(
        List.of(platform, selected, hasNodes()),
        body -> selected.ifPresentOrElse(part -> partForm(body, part), () -> machineForm(body)));
  }

  /** Times are checked against the log, so some faults show only when a scenario runs. */
  private void showFaults() {
    List<Optional<String>> problems =
        document.study().getScenarios().stream()
            .filter(
                scenario ->
                    scenario.getPlatform() == platform
                        && scenario.getPolicy() != null
                        && scenario.isShown())
            .map(simulations::problem)
            .toList();
    boolean allFail = !problems.isEmpty() && problems.stream().allMatch(Optional::isPresent);
    Ui.setText(faults, allFail ? "Not simulated. " + problems.get(0).orElseThrow() : "");
    Ui.show(faults.getParent(), allFail);
  }

  private boolean hasNodes() {
    return Platforms.replacedSize(document.plugins(), Platforms.enabledParts(platform)).isPresent()
        || platform.getParts().stream()
            .anyMatch(part -> part.isEnabled() && part.getPlugin().equals(StandardPart.NODES.id()));
  }

  private void machineForm(Composite body) {
    Label remark = Ui.paragraph(body, "", Ui.MUTED);
    form.onUpdate(
        () ->
            Ui.setText(
                remark,
                (platform.isGuessed() && !hasNodes()
                        ? "The log does not state the machine's size. This is its peak recorded"
                            + " use: correct it if you know better.\n\n"
                        : "")
                    + (hasNodes()
                        ? "The machine is its node groups, or its sites."
                        : "The machine is one pool of cores, until you add a node group or a site.")
                    + " A change here applies to every scenario on this platform. To compare with"
                    + " and without a part, choose Platform › Duplicate, and remove the part from the copy."));
    if (!hasNodes()) {
      forms.field(
          PluginForms.columns(body),
          SettingPaths.CORES,
          SettingPaths.coresSetting(platform.getCores()),
          () -> Integer.toString(platform.getCores()),
          value -> Studies.setSize(platform, Integer.parseInt(value)));
    }
  }

  private void partForm(Composite body, PlatformPart part) {
    forms.field(
        PluginForms.columns(body),
        "platform.part.name",
        Setting.text("name", "Name", "")
            .help("Partitions, accounts, users and QOS go by the names in the log."),
        part::getName,
        name -> {
          String kind = SettingPaths.PLATFORM + "." + part.getPlugin() + ".";
          if (document.study().getPlatforms().size() == 1) {
            Entries.movePaths(document.study(), kind + part.getName(), kind + name);
          }
          part.setName(name);
        });
    forms.settings(body, "platform." + part.getPlugin(), part, kindOf(part));
    Optional.of(part)
        .filter(
            timed ->
                kindOf(timed)
                    .filter(
                        kind ->
                            kind.settings().stream()
                                .anyMatch(setting -> setting.key().equals("from")))
                    .isPresent())
        .flatMap(timed -> shownResults.latest())
        .ifPresent(
            results ->
                Ui.paragraph(
                    body,
                    "The jobs run from " + results.extent().format(results.clock()) + ".",
                    Ui.MUTED));
  }

  private void add(PartKind kind) {
    List<PartKind> kinds = document.plugins().all(PartKind.class);
    List<PlatformPart> added = Platforms.newParts(kind, platform);
    int place =
        (int)
            platform.getParts().stream()
                .takeWhile(
                    other ->
                        kindOf(other)
                            .filter(known -> kinds.indexOf(known) > kinds.indexOf(kind))
                            .isEmpty())
                .count();
    document.edit("Add " + kind.label(), () -> platform.getParts().addAll(place, added));
    parts.select(added.get(0));
  }

  private void remove() {
    parts
        .selected(PlatformPart.class)
        .ifPresent(
            part ->
                document.edit("Remove " + part.getName(), () -> platform.getParts().remove(part)));
  }

  @Override
  public void setFocus() {
    parts.setFocus();
  }
}
