package org.schedwright.ui.internal.editor;

import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.study.internal.edit.PolicyDifference;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.ui.DataTableView;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.StudyDocument;

/** A policy beside another of the study, or a preset. */
final class DifferencePane {
  final Composite page;

  private final StudyDocument document;
  private final Combo choice;
  private final DataTableView table;
  private List<Policy> others = List.of();
  private Policy policy = StudyFactory.eINSTANCE.createPolicy();

  @Inject
  DifferencePane(Composite parent, Tasks tasks, StudyDocument document) {
    this.document = document;
    page = Ui.column(parent);
    Composite bar = Ui.row(page, 2, 8);
    Ui.label(bar, "Beside");
    choice = Ui.named(new Combo(bar, SWT.READ_ONLY), "difference.other");
    GridDataFactory.swtDefaults().hint(220, SWT.DEFAULT).applyTo(choice);
    choice.addListener(SWT.Selection, event -> compare());
    table = new DataTableView(page, "difference", tasks, row -> {}, row -> {});
  }

  void show(Policy shown) {
    policy = shown;
    Stream<Policy> presets =
        Studies.presets(document.plugins()).stream()
            .map(
                preset -> {
                  Policy plain = Studies.policy(preset);
                  plain.setName("preset " + preset.id());
                  return plain;
                });
    others =
        Stream.concat(
                document.study().getPolicies().stream().filter(other -> other != shown), presets)
            .toList();
    List<String> names = others.stream().map(Policy::getName).toList();
    if (!names.equals(List.of(choice.getItems()))) {
      int place = names.indexOf(choice.getText().isEmpty() ? "easy" : choice.getText());
      choice.setItems(names.toArray(String[]::new));
      choice.select(Math.max(0, place));
    }
    compare();
  }

  private void compare() {
    table.show(
        PolicyDifference.of(
            document.plugins(), policy, others.get(Math.max(0, choice.getSelectionIndex()))));
  }
}
