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
import org.schedwright.model.internal.study.Named;
import org.schedwright.model.internal.study.Platform;
import org.schedwright.model.internal.study.Policy;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.Sweep;
import org.schedwright.model.internal.study.Workload;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.Platforms;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.Studies;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.widgets.Menus;
import org.schedwright.ui.internal.widgets.Swatches;
import org.schedwright.ui.internal.widgets.Ui;

/** The study as a tree. A scenario's coloured box shows whether it is ticked. */
public final class StudyPart {
  private final Session session;
  private final Tree tree;
  private final Swatches swatches;

  @Inject
  public StudyPart(Composite parent, Session session) {
    this.session = session;
    tree = Ui.named(Ui.fill(new Tree(Ui.page(parent), SWT.SINGLE)), "study");
    swatches = new Swatches(tree);
    tree.addListener(SWT.Selection, event -> selected().ifPresent(session.attention::select));
    tree.addListener(SWT.DefaultSelection, event -> selected().ifPresent(this::open));
    tree.addListener(SWT.MouseDown, this::click);
    tree.addListener(SWT.MouseMove, this::explainIfCutOff);
    tree.addListener(SWT.KeyDown, this::key);
    Menus.menu(tree, this::fillMenu);
    session.document.changed.listen(tree, this::refresh);
    session.attention.partChanged.listen(tree, this::refresh);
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
      session.reveal(View.WHAT_IF);
    } else {
      session.reveal(part instanceof Sweep ? View.SWEEP : View.EDITOR);
    }
  }

  private void click(Event event) {
    TreeItem item = tree.getItem(new Point(event.x, event.y));
    if (event.button == 1
        && item != null
        && item.getData() instanceof Scenario scenario
        && event.x < item.getTextBounds(0).x
        && event.x >= item.getImageBounds(0).x - 2) {
      session.edits.toggle(scenario);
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
                session.edits.toggle(scenario);
              } else if (event.keyCode == SWT.DEL) {
                session.names.delete(part);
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
                    () -> session.edits.toggle(scenario));
                Menus.item(
                    menu, "Use as &Baseline\tCtrl+B", () -> session.edits.makeBaseline(scenario));
                Menus.item(menu, "New &Sweep", session.edits::addSweep);
              } else {
                Menus.item(menu, "&Edit\tEnter", () -> open(part));
              }
              Menus.item(menu, "D&uplicate\tCtrl+D", () -> session.edits.duplicate(part));
              if (part instanceof Policy || part instanceof Platform) {
                Menus.item(
                    menu, "&Compare in a Scenario", () -> session.edits.addScenarioWith(part));
              }
              Menus.item(menu, "&Rename…\tF2", () -> session.names.rename(part));
              Menus.item(menu, "&Delete\tDel", () -> session.names.delete(part));
              Menus.separator(menu);
            });
    Menu presets = Menus.submenu(menu, "&Add Scenario");
    Menus.presets(
        presets,
        Studies.presets(session.plugins()),
        preset -> session.edits.addScenario(preset.id()));
    Menus.item(
        presets, Studies.RECORD_NAME, () -> session.edits.addScenario(ScenarioSettings.RECORDED));
    Menus.presets(
        Menus.submenu(menu, "New &Policy From"),
        Studies.presets(session.plugins()),
        session.edits::addPolicy);
    Menus.item(menu, "New C&ontract", session.contracts::add);
    Menus.item(menu, "Add &Log…", session.imports::addLog);
    Menus.item(menu, "&Import Slurm Configuration…", session.sites::choose);
  }

  private void refresh() {
    Study study = session.document.study();
    group(0, "Workloads", study.getWorkloads());
    group(1, "Platforms", study.getPlatforms());
    group(2, "Policies", study.getPolicies());
    group(3, "Contracts", study.getContracts());
    group(4, "Scenarios", study.getScenarios());
    group(5, "Sweeps", study.getSweeps());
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
                session.attention.part().filter(item.getData()::equals).isPresent()
                    && !List.of(tree.getSelection()).contains(item))
        .forEach(tree::setSelection);
  }

  private void fill(TreeItem item, Named part) {
    item.setData(part);
    String text = part.getName();
    if (part instanceof Scenario scenario) {
      item.setImage(swatches.checkBox(scenario.getColour(), scenario.isShown()));
    } else if (part instanceof Platform platform) {
      text += ", " + Platforms.describe(platform);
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
