package org.schedwright.sla.internal.ui;

import org.eclipse.e4.core.di.annotations.CanExecute;
import org.eclipse.e4.core.di.annotations.Execute;
import org.schedwright.sla.internal.contract.ClassTemplate;
import org.schedwright.sla.internal.contract.ContractDrafts;
import org.schedwright.ui.Workbench;

/** Adds a contract that is in force in every scenario, and opens it in the editor. */
public final class NewContract {
  @CanExecute
  boolean canExecute(Workbench window) {
    return !window.model().getWorkloads().isEmpty();
  }

  @Execute
  void execute(Workbench window) {
    window.edit(
        "Add a contract",
        () ->
            ContractDrafts.add(
                window.model(),
                ClassTemplate.offer(ClassTemplate.PRIORITISED, ClassTemplate.BEST_EFFORT)));
    window.select(window.model().getContracts().get(window.model().getContracts().size() - 1));
    window.reveal("Editor");
  }
}
