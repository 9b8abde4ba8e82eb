package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Contract;
import org.schedwright.model.study.Entry;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.study.Workload;
import org.schedwright.study.SettingPaths;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.StudyDocument;

/** Renames and deletes the parts of a study, minding whatever refers to them. */
public final class NameEdits {
  private final Prompts prompts;
  private final StudyDocument document;

  @Inject
  public NameEdits(Prompts prompts, StudyDocument document) {
    this.prompts = prompts;
    this.document = document;
  }

  private Study study() {
    return document.study();
  }

  public void rename(Named part) {
    var dialog =
        new InputDialog(
            prompts.shell(),
            "Rename",
            "New name:",
            part.getName(),
            text -> objection(part, text.strip()).orElse(null));
    if (dialog.open() == Window.OK && !dialog.getValue().strip().equals(part.getName())) {
      String name = dialog.getValue().strip();
      document.edit(
          "Rename " + part.getName(),
          () -> {
            mentions(part)
                .forEach(
                    entry ->
                        entry.setValue(
                            Setting.names(entry.getValue()).stream()
                                .map(one -> one.equals(part.getName()) ? name : one)
                                .collect(Collectors.joining(", "))));
            if (part instanceof Contract) {
              Entries.movePaths(
                  study(), SettingPaths.CONTRACT + part.getName(), SettingPaths.CONTRACT + name);
            }
            part.setName(name);
          });
    }
  }

  private static Optional<String> objection(Named part, String name) {
    if (name.isEmpty() || name.chars().anyMatch(Character::isISOControl)) {
      return Optional.of("Give a name of one line.");
    }
    if (name.contains(",") && !StudyActions.pathOf(part).isEmpty()) {
      return Optional.of(
          "Sweeps list these names with commas between them, so they cannot have one.");
    }
    return siblings(part).stream()
        .filter(other -> other != part && other.getName().equals(name))
        .findFirst()
        .map(other -> "That name is taken.");
  }

  /** The overrides and sweep axes that choose the part by its name. */
  private List<Entry> mentions(Named part) {
    return Stream.concat(
            study().getScenarios().stream().flatMap(scenario -> scenario.getOverrides().stream()),
            study().getSweeps().stream().flatMap(sweep -> sweep.getAxes().stream()))
        .filter(entry -> entry.getKey().equals(StudyActions.pathOf(part)))
        .filter(entry -> Setting.names(entry.getValue()).stream().anyMatch(part.getName()::equals))
        .toList();
  }

  /** A scenario takes its sweeps with it. Anything else but a contract must be out of use. */
  public void delete(Named part) {
    List<EObject> users =
        Stream.concat(
                EcoreUtil.UsageCrossReferencer.find(part, study()).stream()
                    .map(EStructuralFeature.Setting::getEObject),
                mentions(part).stream())
            .toList();
    if (!(part instanceof Scenario || part instanceof Contract) && !users.isEmpty()) {
      String names =
          users.stream()
              .map(user -> ((Named) (user instanceof Named ? user : user.eContainer())).getName())
              .distinct()
              .collect(Collectors.joining(", "));
      prompts.fail(
          "Cannot Delete",
          new InputException("\"" + part.getName() + "\" is used by: " + names + "."));
    } else if (siblings(part).size() == 1
        && (part instanceof Workload || part instanceof Platform)) {
      prompts.fail("Cannot Delete", new InputException("A study needs a workload and a platform."));
    } else {
      document.edit(
          "Delete " + part.getName(),
          () -> {
            users.stream().filter(Sweep.class::isInstance).forEach(EcoreUtil::remove);
            EcoreUtil.delete(part);
          });
      prompts.tell("Deleted " + part.getName() + ". Undo brings it back.");
    }
  }

  private static List<Named> siblings(Named part) {
    return List.copyOf(StudyActions.list(part));
  }
}
