package org.schedwright.ui.internal.session;

import java.util.List;
import java.util.Map;
import org.schedwright.model.internal.study.ContractClass;
import org.schedwright.simulator.Preset;
import org.schedwright.study.internal.ContractSettings;
import org.schedwright.study.internal.sweep.Questions;

/** The edits that begin work on a contract. */
public final class ContractActions {
  private final Session session;

  ContractActions(Session session) {
    this.session = session;
  }

  /** In force in every scenario, and open in the editor. */
  public void add() {
    session.edits.add("Add a contract", () -> ContractSettings.addTo(session.document.study()));
    session.reveal(View.EDITOR);
  }

  /** The presets that admit jobs by contract. */
  public List<Preset> enforcers() {
    return session.plugins().all(Preset.class).stream()
        .filter(
            preset -> preset.policy().steps().stream().anyMatch(step -> step.id().equals("admit")))
        .toList();
  }

  /** A sweep of the selected scenario over the class's share of the jobs. */
  public void design(ContractClass one) {
    session.edits.ask(
        scenario ->
            new Questions.Question(
                "Design",
                Map.of(ContractSettings.prefix(one) + ".share", "0, 1, 2, 5..100 step 5"),
                Map.of()));
  }
}
