package org.schedwright.sla.internal.contract;

import org.schedwright.model.Entries;
import org.schedwright.model.Words;
import org.schedwright.model.study.Contract;
import org.schedwright.model.study.ContractClass;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.study.ScenarioForm;

/** Stores contracts that a plug-in has drawn up. */
public final class ContractDrafts {
  private ContractDrafts() {}

  /** With a free name, and in force in every scenario. */
  public static Contract add(Study study, ScenarioForm.Stored draft) {
    Contract contract = StudyFactory.eINSTANCE.createContract();
    contract.setName(
        Words.freeName(draft.name(), study.getContracts().stream().map(Contract::getName)));
    contract.setTerms(Entries.use(draft.config()));
    draft.children().forEach(one -> addClass(contract, contract.getClasses().size(), one));
    study.getContracts().add(contract);
    study.getScenarios().forEach(scenario -> scenario.getContracts().add(contract));
    return contract;
  }

  /** With a free name. */
  public static ContractClass addClass(Contract contract, int place, ScenarioForm.Stored draft) {
    ContractClass added = StudyFactory.eINSTANCE.createContractClass();
    added.setPlugin(draft.config().id());
    added.setName(
        Words.freeName(draft.name(), contract.getClasses().stream().map(ContractClass::getName)));
    draft.config().settings().forEach((key, value) -> Entries.put(added.getSettings(), key, value));
    draft
        .children()
        .forEach(objective -> added.getObjectives().add(Entries.use(objective.config())));
    contract.getClasses().add(place, added);
    return added;
  }
}
