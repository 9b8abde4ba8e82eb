package org.schedwright.ui.editor.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.NonNull;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.PlatformPart;
import org.schedwright.model.internal.study.StudyFactory;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.internal.Platforms;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.Studies;
import org.schedwright.study.internal.platform.PartKind;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.widgets.Menus;
import org.schedwright.ui.internal.widgets.ScrollingForm;
import org.schedwright.ui.internal.widgets.Ui;

/** A platform's parts, with the form of the selected one. */
final class PlatformEditor implements Editor<@NonNull Platform> {
  private static final String MACHINE = "machine";

  private final Composite page;

  private final Session session;
  private final Label heading;
  private final Label faults;
  private final LayerList parts;
  private final Button remove;
  private final ScrollingForm form;
  private final PluginForms forms;
  private Platform platform = StudyFactory.eINSTANCE.createPlatform();

  PlatformEditor(Composite parent, Session session) {
    this.session = session;
    page = Ui.column(parent);
    Composite top = Ui.row(page, 2, 8);
    heading = Ui.named(Ui.heading(top, ""), "editor:heading");
    Ui.named(
        Menus.menuButton(
            top,
            "Platform",
            menu -> {
              Menus.item(menu, "&Import Slurm Configuration…", session.sites::choose);
              Menus.item(menu, "D&uplicate", () -> session.edits.duplicate(platform));
              Menus.item(
                  menu, "&Compare in a Scenario", () -> session.edits.addScenarioWith(platform));
            }),
        "editor:platform");
    faults = Ui.named(Ui.paragraph(Ui.row(page, 1, 8), "", Ui.WORSE), "editor:faults");
    SashForm sash = Ui.fill(new SashForm(page, SWT.HORIZONTAL));
    Composite left = Ui.column(sash);
    form = new ScrollingForm(sash);
    forms = new PluginForms(session, form);
    parts = new LayerList(left, "editor:parts", forms, this::refresh, this::remove);
    Composite buttons = Ui.row(left, 2, 4);
    Ui.named(
        Menus.menuButton(
            buttons,
            "Add",
            menu ->
                Stream.of(PartKind.values())
                    .forEach(
                        kind ->
                            Menus.item(menu, kind.label(), () -> add(kind))
                                .setToolTipText(kind.help()))),
        "editor:addPart");
    remove = Ui.button(buttons, "Remove", this::remove);
    sash.setWeights(28, 72);
    session.simulations.changed.listen(page, this::showFaults);
  }

  @Override
  public Composite page() {
    return page;
  }

  @Override
  public void show(Platform shown) {
    if (shown != platform) {
      parts.rewind();
    }
    platform = shown;
    refresh();
  }

  private void refresh() {
    Ui.setText(heading, "Platform: " + platform.getName() + ", " + Platforms.describe(platform));
    showFaults();
    parts.show(
        Stream.concat(
                Stream.of(new LayerList.Row(MACHINE, "Machine", "", true)),
                platform.getParts().stream()
                    .map(
                        part -> {
                          Optional<PartKind> kind = PartKind.find(part.getPlugin());
                          return LayerList.Row.of(
                              part,
                              kind.map(PartKind::label).orElse(part.getPlugin())
                                  + ": "
                                  + part.getName(),
                              kind);
                        }))
            .toList());
    Optional<PlatformPart> selected = parts.selected(PlatformPart.class);
    remove.setEnabled(selected.isPresent());
    form.show(
        List.of(platform, selected, hasNodes()),
        body -> selected.ifPresentOrElse(part -> partForm(body, part), () -> machineForm(body)));
  }

  /** Times are checked against the log, so some faults show only when a scenario runs. */
  private void showFaults() {
    List<Optional<String>> problems =
        session.document.study().getScenarios().stream()
            .filter(
                scenario ->
                    scenario.getPlatform() == platform
                        && scenario.getPolicy() != null
                        && scenario.isShown())
            .map(session.simulations::problem)
            .toList();
    boolean allFail = !problems.isEmpty() && problems.stream().allMatch(Optional::isPresent);
    Ui.setText(faults, allFail ? "Not simulated. " + problems.get(0).orElseThrow() : "");
    Ui.show(faults.getParent(), allFail);
  }

  private boolean hasNodes() {
    return Platforms.hasSites(platform)
        || platform.getParts().stream()
            .anyMatch(part -> part.isEnabled() && part.getPlugin().equals(PartKind.NODES.id()));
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
                    + " and without a part, duplicate the platform, or pin the part's “Switched on”"
                    + " in the What-if view."));
    if (!hasNodes()) {
      forms.field(
          PluginForms.columns(body),
          ScenarioSettings.CORES,
          ScenarioSettings.coresSetting(platform.getCores()),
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
          String kind = ScenarioSettings.PLATFORM + "." + part.getPlugin() + ".";
          if (session.document.study().getPlatforms().size() == 1) {
            Studies.movePaths(session.document.study(), kind + part.getName(), kind + name);
          }
          part.setName(name);
        });
    forms.settings(body, "platform." + part.getPlugin(), part, PartKind.find(part.getPlugin()));
    Optional.of(part)
        .filter(
            timed ->
                PartKind.find(timed.getPlugin())
                    .filter(
                        kind ->
                            kind.settings().stream()
                                .anyMatch(setting -> setting.key().equals("from")))
                    .isPresent())
        .flatMap(timed -> session.scenes.scene())
        .ifPresent(
            scene ->
                Ui.paragraph(
                    body,
                    "The jobs run from " + scene.extent().format(scene.clock()) + ".",
                    Ui.MUTED));
  }

  private void add(PartKind kind) {
    List<PlatformPart> added = Platforms.newParts(kind, platform);
    int place =
        (int)
            platform.getParts().stream()
                .takeWhile(
                    other ->
                        PartKind.find(other.getPlugin())
                            .filter(known -> known.compareTo(kind) > 0)
                            .isEmpty())
                .count();
    session.document.edit("Add " + kind.label(), () -> platform.getParts().addAll(place, added));
    parts.select(added.get(0));
  }

  private void remove() {
    parts
        .selected(PlatformPart.class)
        .ifPresent(
            part ->
                session.document.edit(
                    "Remove " + part.getName(), () -> platform.getParts().remove(part)));
  }

  @Override
  public void setFocus() {
    parts.setFocus();
  }
}
