package org.schedwright.ui.internal.editor;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.schedwright.model.Entries;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.edit.PolicyText;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.settings.PolicyCheck;
import org.schedwright.study.internal.settings.PolicySettings;
import org.schedwright.traces.SiteFormat;
import org.schedwright.ui.Editor;
import org.schedwright.ui.LayerList;
import org.schedwright.ui.Menus;
import org.schedwright.ui.PluginForms;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.actions.QuestionActions;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.StudyDocument;

/**
 * A policy as a stack of steps, with the form of the selected one, a preview of the queue, and its
 * text.
 */
final class PolicyEditor implements Editor {
  private static final String PREDICTOR = "predictor";

  private final Composite page;

  private final StudyDocument document;
  private final StudyActions edits;
  private final Exports exports;
  private final Label heading;
  private final Label faults;
  private final LayerList stack;
  private final List<ToolItem> tools;
  private final ScrollingForm form;
  private final PluginForms forms;
  private final QueuePreview preview;
  private final SourcePane source;
  private final QuestionActions questions;
  private Policy policy = StudyFactory.eINSTANCE.createPolicy();

  @Inject
  PolicyEditor(
      Composite parent,
      Tasks tasks,
      StudyDocument document,
      StudyActions edits,
      Exports exports,
      QuestionActions questions,
      Contributions contributions) {
    this.questions = questions;
    this.document = document;
    this.edits = edits;
    this.exports = exports;
    page = Ui.column(parent);
    Composite top = Ui.row(page, 3, 8);
    heading = Ui.heading(top, "");
    var tabs = new ToolBar(top, SWT.FLAT);
    Ui.named(Menus.menuButton(top, "Policy", this::fillMenu), "editor:policy");
    faults = Ui.named(Ui.paragraph(Ui.row(page, 1, 8), "", Ui.WORSE), "editor:faults");

    SashForm steps = Ui.fill(new SashForm(page, SWT.HORIZONTAL));
    Composite left = Ui.column(steps);
    SashForm right = new SashForm(steps, SWT.VERTICAL);
    form = new ScrollingForm(right);
    forms = new PluginForms(tasks, document, form);
    stack = new LayerList(left, "editor:steps", forms, this::refresh, this::remove);
    var bar = new ToolBar(left, SWT.FLAT);
    Ui.named(Menus.menuButton(left, "Add Step", this::fillSteps), "editor:addStep").moveAbove(bar);
    tools =
        List.of(
            Ui.named(Ui.tool(bar, "Up", "Apply the step earlier", () -> move(-1)), "editor:up"),
            Ui.named(Ui.tool(bar, "Down", "Apply it later", () -> move(1)), "editor:down"),
            Ui.named(
                Ui.tool(bar, "Remove", "Take it out of the policy (Del)", this::remove),
                "editor:remove"));
    preview = contributions.create(QueuePreview.class, right);
    steps.setWeights(25, 75);
    right.setWeights(50, 50);
    source = contributions.create(SourcePane.class, page);
    Ui.tabs(tabs, List.of("Steps and Preview", "Source"), List.of(steps, source.page));
  }

  @Override
  public boolean edits(Named part) {
    return part instanceof Policy;
  }

  @Override
  public Composite page() {
    return page;
  }

  @Override
  public void show(Named part) {
    var shown = (Policy) part;
    if (shown != policy) {
      stack.rewind();
    }
    policy = shown;
    refresh();
  }

  private Optional<Step> step(PluginUse use) {
    return document.plugins().find(Step.class, use.getPlugin());
  }

  private String predictorId() {
    return Studies.config(policy).predictor().id();
  }

  private void refresh() {
    List<PluginUse> steps = policy.getSteps();
    Ui.setText(heading, "Policy: " + policy.getName());
    List<String> found = PolicyCheck.faults(document.plugins(), Studies.config(policy).steps());
    Ui.setText(faults, "Not simulated. " + String.join(" ", found));
    Ui.show(faults.getParent(), !found.isEmpty());
    List<LayerList.Row> rows = new ArrayList<>();
    for (PluginUse use : steps) {
      String label = step(use).map(Plugin::label).orElse(use.getPlugin());
      rows.add(LayerList.Row.of(use, rows.size() + 1 + "  " + label, step(use)));
    }
    rows.add(new LayerList.Row(PREDICTOR, "Predictor: " + predictorId(), "", true));
    stack.show(rows);
    Optional<PluginUse> selected = stack.selected(PluginUse.class);
    int place = selected.map(steps::indexOf).orElse(-1);
    tools.get(0).setEnabled(place > 0);
    tools.get(1).setEnabled(place >= 0 && place < steps.size() - 1);
    tools.get(2).setEnabled(place >= 0);
    form.show(
        List.of(policy, selected, Optional.ofNullable(policy.getPredictor())),
        body ->
            selected.ifPresentOrElse(
                use -> forms.settings(body, "policy." + use.getPlugin(), use, step(use)),
                () -> predictorForm(body)));
    preview.show(policy);
    source.show(policy);
  }

  private void predictorForm(Composite body) {
    Setting<String> choice = PolicySettings.predictorSetting(document.plugins(), predictorId());
    forms.field(
        PluginForms.columns(body),
        SettingPaths.PREDICTOR,
        choice,
        this::predictorId,
        id ->
            policy.setPredictor(
                id.equals(PolicyConfig.REQUEST.id()) ? null : Entries.use(PluginConfig.of(id))));
    Optional.ofNullable(policy.getPredictor())
        .ifPresent(
            use ->
                forms.settings(
                    body,
                    SettingPaths.PREDICTOR,
                    use,
                    document.plugins().find(Predictor.class, use.getPlugin())));
  }

  private void fillSteps(Menu menu) {
    Map<Step.Stage, List<Step>> stages =
        document.plugins().all(Step.class).stream()
            .collect(Collectors.groupingBy(Step::stage, TreeMap::new, Collectors.toList()));
    Menu broker = Menus.submenu(menu, "Grid &Broker");
    stages
        .values()
        .forEach(
            steps -> {
              boolean ofBroker = steps.get(0) instanceof BrokerStep;
              if (!ofBroker) {
                Menus.separator(menu);
              }
              steps.forEach(
                  step ->
                      Menus.item(
                              ofBroker ? broker : menu, Ui.literal(step.label()), () -> add(step))
                          .setToolTipText(step.help()));
            });
  }

  /**
   * A queue's plug-in goes below the selected step of the broker, and a new queue below all of
   * them.
   */
  private int placeOf(Step step) {
    int end = Studies.placeOf(document.plugins(), policy, step);
    return step.stage() == Step.Stage.ROUTE
        ? Math.min(
            end,
            stack
                .selected(PluginUse.class)
                .map(selected -> policy.getSteps().indexOf(selected) + 1)
                .orElse(end))
        : end;
  }

  private void add(Step step) {
    PluginUse use = Entries.use(PluginConfig.of(step.id()));
    document.edit("Add " + step.label(), () -> policy.getSteps().add(placeOf(step), use));
    stack.select(use);
  }

  private void move(int by) {
    stack
        .selected(PluginUse.class)
        .ifPresent(
            use ->
                document.edit(
                    "Move a step",
                    () -> policy.getSteps().move(policy.getSteps().indexOf(use) + by, use)));
  }

  private void remove() {
    stack
        .selected(PluginUse.class)
        .ifPresent(use -> document.edit("Remove a step", () -> policy.getSteps().remove(use)));
  }

  private void fillMenu(Menu menu) {
    Menus.item(menu, "&Compare in a Scenario", () -> edits.addScenarioWith(policy));
    Menu others = Menus.submenu(menu, "&Difference From");
    Stream.concat(
            document.study().getPolicies().stream().map(Named::getName),
            Stream.of("fcfs", "easy", "conservative"))
        .distinct()
        .filter(name -> !name.equals(policy.getName()))
        .forEach(
            name ->
                Menus.item(
                    others, Ui.literal(name), () -> questions.differ(name, policy.getName())));
    String text = PolicyText.of(policy);
    Menus.item(
        menu,
        "&Save as Text…",
        () -> exports.text(policy.getName(), PolicyText.EXTENSION, () -> text));
    Menus.item(menu, "D&uplicate", () -> edits.duplicate(policy));
    Menus.presets(
        Menus.submenu(menu, "Replace with a &Preset"),
        Studies.presets(document.plugins()),
        this::replaceWith);
    PolicyConfig config = Studies.config(policy);
    document.plugins().all(SiteFormat.class).stream()
        .filter(SiteFormat::hasPolicies)
        .forEach(
            format ->
                Menus.item(
                    menu,
                    "&Export as " + format.label() + "…",
                    () -> exports.policy(format, config)));
  }

  @Override
  public void setFocus() {
    stack.setFocus();
  }

  private void replaceWith(Preset preset) {
    document.edit("Apply the preset " + preset.id(), () -> Studies.fill(policy, preset.policy()));
  }
}
