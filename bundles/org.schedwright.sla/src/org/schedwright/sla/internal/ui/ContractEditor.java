package org.schedwright.sla.internal.ui;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Contract;
import org.schedwright.model.study.ContractClass;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.simulator.Preset;
import org.schedwright.sla.internal.contract.ClassTemplate;
import org.schedwright.sla.internal.contract.Clause;
import org.schedwright.sla.internal.contract.ContractCheck;
import org.schedwright.sla.internal.contract.ContractDrafts;
import org.schedwright.sla.internal.contract.ContractSettings;
import org.schedwright.study.ScenarioForm;
import org.schedwright.ui.Editor;
import org.schedwright.ui.LayerList;
import org.schedwright.ui.Menus;
import org.schedwright.ui.PluginForms;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Ui;
import org.schedwright.ui.Workbench;

/** A contract's terms, classes and objectives, with the form of the selected one. */
public final class ContractEditor implements Editor {
  private static final String TERMS = "terms";

  private final Composite page;
  private final Workbench window;
  private final Label heading;
  private final Label faults;
  private final LayerList clauses;
  private final List<ToolItem> tools;
  private final Button design;
  private final ScrollingForm form;
  private final PluginForms forms;
  private Contract contract = StudyFactory.eINSTANCE.createContract();

  @Inject
  public ContractEditor(Composite parent, Workbench window) {
    this.window = window;
    page = Ui.column(parent);
    Composite top = Ui.row(page, 3, 8);
    heading = Ui.heading(top, "");
    design =
        Ui.named(
            Ui.button(top, "Design", () -> selectedClass().ifPresent(this::design)),
            "editor:design");
    design.setToolTipText(
        "Sweep the selected class's share of the jobs from 0 to 100%, in the selected scenario");
    Ui.named(
            Menus.menuButton(
                top, "Enforce", menu -> Menus.presets(menu, enforcers(), this::enforce)),
            "editor:enforce")
        .setToolTipText(
            "Add a scenario whose policy acts on contracts. The others are only watched");
    faults = Ui.named(Ui.paragraph(Ui.row(page, 1, 8), "", Ui.WORSE), "editor:faults");
    SashForm sash = Ui.fill(new SashForm(page, SWT.HORIZONTAL));
    Composite left = Ui.column(sash);
    form = new ScrollingForm(sash);
    forms = new PluginForms(window.tasks(), window, form);
    clauses = new LayerList(left, "editor:clauses", forms, this::refresh, this::remove);
    Composite buttons = Ui.row(left, 2, 4);
    Ui.named(Menus.menuButton(buttons, "Add", this::fillAdditions), "editor:addClause");
    var bar = new ToolBar(buttons, SWT.FLAT);
    tools =
        List.of(
            Ui.tool(bar, "Up", "Make the class a better one", () -> move(-1)),
            Ui.tool(bar, "Down", "Make it a lesser one", () -> move(1)),
            Ui.tool(bar, "Remove", "Take it out of the contract (Del)", this::remove));
    sash.setWeights(31, 69);
    window.follow(heading, this::showFaults);
  }

  private void enforce(Preset preset) {
    window.add("Add a scenario", study -> study.addScenario(preset.id()));
    window.select(contract);
  }

  /** The presets that admit jobs by contract. */
  private List<Preset> enforcers() {
    return window.plugins().all(Preset.class).stream()
        .filter(
            preset -> preset.policy().steps().stream().anyMatch(step -> step.id().equals("admit")))
        .toList();
  }

  /** A sweep of the selected scenario over the class's share of the jobs. */
  private void design(ContractClass one) {
    window.sweep("Design", prefix(one) + ".share", "0, 1, 2, 5..100 step 5");
  }

  private String prefix(ContractClass one) {
    return ContractSettings.prefix(contract.getName(), one.getName());
  }

  @Override
  public boolean edits(Named part) {
    return part instanceof Contract;
  }

  @Override
  public Composite page() {
    return page;
  }

  @Override
  public void show(Named part) {
    var shown = (Contract) part;
    if (shown != contract) {
      clauses.rewind();
    }
    contract = shown;
    refresh();
  }

  private void refresh() {
    Ui.setText(heading, "Contract: " + contract.getName());
    showFaults();
    List<LayerList.Row> rows =
        new ArrayList<>(List.of(new LayerList.Row(TERMS, "Terms", "", true)));
    for (ContractClass one : contract.getClasses()) {
      rows.add(LayerList.Row.of(one, "Class: " + one.getName(), Optional.of(Clause.CLASS)));
      one.getObjectives()
          .forEach(
              use ->
                  rows.add(
                      LayerList.Row.of(
                          use, "    " + describe(use), Clause.objective(use.getPlugin()))));
    }
    clauses.show(rows);
    Optional<PluginUse> selected = clauses.selected(PluginUse.class);
    int place =
        clauses.selected(ContractClass.class).map(contract.getClasses()::indexOf).orElse(-1);
    tools.get(0).setEnabled(place > 0);
    tools.get(1).setEnabled(place >= 0 && place < contract.getClasses().size() - 1);
    tools.get(2).setEnabled(selected.isPresent());
    design.setEnabled(
        selectedClass()
            .filter(one -> contract.getClasses().indexOf(one) < contract.getClasses().size() - 1)
            .isPresent());
    form.show(
        List.of(contract, selected),
        body ->
            selected.ifPresentOrElse(
                use -> clauseForm(body, use),
                () ->
                    forms.settings(
                        body, "contract", contract.getTerms(), Optional.of(Clause.TERMS))));
  }

  private static String describe(PluginUse use) {
    try {
      return Clause.objective(use.getPlugin())
          .map(kind -> kind.read("", Entries.toMap(use.getSettings())).describe())
          .orElse(use.getPlugin());
    } catch (InputException invalid) {
      return use.getPlugin();
    }
  }

  private void clauseForm(Composite body, PluginUse use) {
    if (use instanceof ContractClass one) {
      forms.field(
          PluginForms.columns(body),
          "contract.class.name",
          Setting.text("name", "Name", "").help("It is part of the paths of its settings."),
          one::getName,
          name -> {
            String before = prefix(one);
            one.setName(name);
            Entries.movePaths(window.model(), before, prefix(one));
          });
      forms.settings(body, "contract.class", use, Optional.of(Clause.CLASS));
    } else {
      forms.settings(body, "contract." + use.getPlugin(), use, Clause.objective(use.getPlugin()));
    }
  }

  /** Names and dates are checked against the log, so some faults show only when a scenario runs. */
  private void showFaults() {
    List<String> found = new ArrayList<>();
    try {
      if (window.model().getContracts().contains(contract)) {
        found.addAll(
            ContractCheck.contradictions(
                ContractSettings.spec(ScenarioForm.Stored.of(contract, true))));
      }
      window.problems().stream()
          .filter(problem -> problem.contains("\"" + contract.getName() + "\""))
          .findFirst()
          .ifPresent(problem -> found.add(0, "Not simulated. " + problem));
    } catch (InputException e) {
      found.add("Not simulated. " + InputException.explain(e));
    }
    Ui.setText(faults, String.join(" ", found));
    Ui.show(faults.getParent(), !found.isEmpty());
  }

  /** The selected class, or that of the selected objective, or else the first. */
  private Optional<ContractClass> selectedClass() {
    return clauses
        .selected(PluginUse.class)
        .map(use -> use instanceof ContractClass one ? one : (ContractClass) use.eContainer())
        .or(() -> contract.getClasses().stream().findFirst());
  }

  private void fillAdditions(Menu menu) {
    for (ClassTemplate template : ClassTemplate.values()) {
      int place = template.placeIn(ScenarioForm.Stored.of(contract, true));
      Supplier<PluginUse> maker = () -> ContractDrafts.addClass(contract, place, template.draft());
      Menus.item(menu, "Class: " + template.label(), () -> add("Add a class", maker));
    }
    selectedClass().ifPresent(owner -> fillObjectives(menu, owner));
  }

  private void fillObjectives(Menu menu, ContractClass owner) {
    Menus.separator(menu);
    for (Clause kind : Clause.objectives()) {
      Supplier<PluginUse> maker =
          () -> {
            PluginUse use = Entries.use(PluginConfig.of(kind.id()));
            owner.getObjectives().add(use);
            return use;
          };
      String label = kind.label() + ", for " + Ui.literal(owner.getName());
      Menus.item(menu, label, () -> add("Add an objective", maker)).setToolTipText(kind.help());
    }
  }

  private void add(String label, Supplier<PluginUse> maker) {
    List<PluginUse> made = new ArrayList<>();
    window.edit(label, () -> made.add(maker.get()));
    made.forEach(clauses::select);
  }

  private void move(int by) {
    clauses
        .selected(ContractClass.class)
        .ifPresent(
            one ->
                window.edit(
                    "Move a class",
                    () ->
                        contract.getClasses().move(contract.getClasses().indexOf(one) + by, one)));
  }

  private void remove() {
    clauses
        .selected(PluginUse.class)
        .ifPresent(
            use -> window.edit("Remove from " + contract.getName(), () -> EcoreUtil.remove(use)));
  }

  @Override
  public void setFocus() {
    clauses.setFocus();
  }
}
