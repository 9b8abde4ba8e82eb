package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.study.Workload;
import org.schedwright.model.table.Unit;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.Imports;
import org.schedwright.ui.internal.actions.NameEdits;
import org.schedwright.ui.internal.actions.SiteImports;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.Swatches;

/** The study as a tree. A scenario's coloured box shows whether it is ticked. */
public final class StudyPart {
  private final StudyDocument document;
  private final Selection selection;
  private final Imports imports;
  private final SiteImports siteImports;
  private final StudyActions edits;
  private final NameEdits nameEdits;
  private final Views views;
  private final Contributions contributions;
  private final Tree tree;
  private final Swatches swatches;

  @Inject
  public StudyPart(
      Composite parent,
      StudyDocument document,
      Selection selection,
      Imports imports,
      SiteImports siteImports,
      StudyActions edits,
      NameEdits nameEdits,
      Views views,
      Contributions contributions) {
    this.document = document;
    this.selection = selection;
    this.imports = imports;
    this.siteImports = siteImports;
    this.edits = edits;
    this.nameEdits = nameEdits;
    this.views = views;
    this.contributions = contributions;
    tree = Ui.named(Ui.fill(new Tree(Ui.page(parent), SWT.SINGLE)), "study");
    swatches = new Swatches(tree);
    tree.addListener(
        SWT.Selection,
        event ->
            selected()
                .ifPresent(
                    part -> {
                      selection.select(part);
                      if (part instanceof AskedQuestion) {
                        open(part);
                        tree.setFocus();
                      }
                    }));
    tree.addListener(SWT.DefaultSelection, event -> selected().ifPresent(this::open));
    tree.addListener(SWT.MouseDown, this::click);
    tree.addListener(SWT.MouseMove, this::explainIfCutOff);
    tree.addListener(SWT.KeyDown, this::key);
    Menus.menu(tree, this::fillMenu);
    document.changed.listen(tree, this::refresh);
    selection.partChanged.listen(tree, this::refresh);
    refresh();
  }

  private Optional<Named> selected() {
    return Arrays.stream(tree.getSelection())
        .map(Widget::getData)
        .filter(Named.class::isInstance)
        .map(Named.class::cast)
        .findFirst();
  }

  private void open(Named part) {
    if (part instanceof Scenario) {
      views.reveal(View.WHAT_IF);
    } else if (part instanceof AskedQuestion) {
      views.reveal(View.ANSWER);
    } else {
      views.reveal(part instanceof Sweep ? View.SWEEP : View.EDITOR);
    }
  }

  private void click(Event event) {
    TreeItem item = tree.getItem(new Point(event.x, event.y));
    if (event.button == 1
        && item != null
        && item.getData() instanceof Scenario scenario
        && event.x < item.getTextBounds(0).x
        && event.x >= item.getImageBounds(0).x - 2) {
      edits.toggle(scenario);
    }
  }

  private void explainIfCutOff(Event event) {
    TreeItem item = tree.getItem(new Point(event.x, event.y));
    String text = item == null ? "" : item.getText();
    var gc = new GC(tree);
    boolean cut =
        item != null
            && item.getTextBounds(0).x + gc.stringExtent(text).x > tree.getClientArea().width;
    gc.dispose();
    String tip = cut ? Ui.literal(text) : "";
    if (!tip.equals(tree.getToolTipText())) {
      tree.setToolTipText(tip);
    }
  }

  private void key(Event event) {
    selected()
        .ifPresent(
            part -> {
              if (event.character == ' ' && part instanceof Scenario scenario) {
                event.doit = false;
                edits.toggle(scenario);
              } else if (event.keyCode == SWT.DEL) {
                nameEdits.delete(part);
              }
            });
  }

  private void fillMenu(Menu menu) {
    selected()
        .ifPresent(
            part -> {
              if (part instanceof Scenario scenario) {
                Menus.item(
                    menu,
                    (scenario.isShown() ? "Un&tick" : "&Tick") + "\tSpace",
                    () -> edits.toggle(scenario));
                Menus.item(menu, "Use as &Baseline\tCtrl+B", () -> edits.makeBaseline(scenario));
                Menus.item(menu, "New &Sweep", edits::addSweep);
              } else {
                Menus.item(menu, "&Edit\tEnter", () -> open(part));
              }
              Menus.item(menu, "D&uplicate\tCtrl+D", () -> edits.duplicate(part));
              if (part instanceof Policy || part instanceof Platform) {
                Menus.item(menu, "&Compare in a Scenario", () -> edits.addScenarioWith(part));
              }
              Menus.item(menu, "&Rename…\tF2", () -> nameEdits.rename(part));
              Menus.item(menu, "&Delete\tDel", () -> nameEdits.delete(part));
              Menus.separator(menu);
            });
    Menu presets = Menus.submenu(menu, "&Add Scenario");
    Menus.presets(
        presets, Studies.presets(document.plugins()), preset -> edits.addScenario(preset.id()));
    Menus.item(presets, Studies.RECORD_NAME, () -> edits.addScenario(SettingPaths.RECORDED));
    Menus.presets(
        Menus.submenu(menu, "New &Policy From"),
        Studies.presets(document.plugins()),
        edits::addPolicy);
    contributions.fillMenu(menu, "addsToStudy");
    Menus.item(menu, "Add &Log…", imports::addLog);
    Menus.item(menu, "&Import Slurm Configuration…", siteImports::choose);
  }

  private void refresh() {
    Study study = document.study();
    group(0, "Questions", study.getQuestions());
    group(1, "Scenarios", study.getScenarios());
    group(2, "Sweeps", study.getSweeps());
    group(3, "Workloads", study.getWorkloads());
    group(4, "Platforms", study.getPlatforms());
    group(5, "Policies", study.getPolicies());
    group(6, "Contracts", study.getContracts());
  }

  /** Updates the items in place, so that the tree keeps its scroll position and folds. */
  private void group(int place, String title, List<? extends Named> parts) {
    TreeItem group =
        place < tree.getItemCount() ? tree.getItem(place) : new TreeItem(tree, SWT.NONE);
    group.setText(title);
    group.setFont(Ui.bold());
    boolean grown = parts.size() > group.getItemCount();
    while (group.getItemCount() > parts.size()) {
      group.getItem(parts.size()).dispose();
    }
    for (int i = 0; i < parts.size(); i++) {
      fill(
          i < group.getItemCount() ? group.getItem(i) : new TreeItem(group, SWT.NONE),
          parts.get(i));
    }
    if (grown) {
      group.setExpanded(true);
    }
    Arrays.stream(group.getItems())
        .filter(
            item ->
                selection.part().filter(item.getData()::equals).isPresent()
                    && !List.of(tree.getSelection()).contains(item))
        .forEach(tree::setSelection);
  }

  private void fill(TreeItem item, Named part) {
    item.setData(part);
    String text = part.getName();
    if (part instanceof Scenario scenario) {
      item.setImage(swatches.checkBox(scenario.getColour(), scenario.isShown()));
    } else if (part instanceof Platform platform) {
      text += ", " + Platforms.describe(document.plugins(), platform);
    } else if (part instanceof Workload workload && !workload.getTransforms().isEmpty()) {
      text += ", " + Unit.count(workload.getTransforms().size(), "transform");
    }
    item.setText(text);
  }

  @Focus
  void focus() {
    tree.setFocus();
  }
}
