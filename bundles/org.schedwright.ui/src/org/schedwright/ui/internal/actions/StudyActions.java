package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.emf.common.util.EList;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.study.Workload;
import org.schedwright.simulator.Preset;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingValue;
import org.schedwright.study.internal.edit.PolicyText;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.study.internal.sweep.SweepTemplates;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;

/** The edits that menus and views make to a study. */
public final class StudyActions {
  /**
   * In characters. A longer name would crowd the comparison, and the What-if view lists the
   * settings.
   */
  private static final int LONGEST_POINT_NAME = 32;

  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final Views views;

  @Inject
  public StudyActions(Prompts prompts, StudyDocument document, Selection selection, Views views) {
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    this.views = views;
  }

  private Study study() {
    return document.study();
  }

  /** Selects what the edit has made. */
  public void add(String label, Supplier<Named> maker) {
    List<Named> made = new ArrayList<>();
    document.edit(label, () -> made.add(maker.get()));
    made.forEach(selection::select);
  }

  public void addScenario(String preset) {
    add("Add a scenario", () -> Studies.addScenario(document.plugins(), study(), preset));
  }

  /** A policy of the study's own, with a scenario, open in the editor. */
  public void addPolicy(Preset preset) {
    Policy policy = Studies.policy(preset);
    policy.setName(Studies.freeName("my " + preset.id(), study().getPolicies()));
    add(
        "Add a policy",
        () -> {
          study().getPolicies().add(policy);
          scenarioWith(policy);
          return policy;
        });
    selectScenarioOf(policy);
    views.reveal(View.EDITOR);
  }

  /** A copy of the selected scenario, under this policy or on this platform. */
  public void addScenarioWith(Named part) {
    document.edit("Add a scenario", () -> scenarioWith(part));
    selectScenarioOf(part);
  }

  /** From its text, with a scenario under it. */
  public void addPolicy(Path file) {
    try {
      PolicyText.read(document.plugins(), file);
      document.edit(
          "Add a policy", () -> document.open().addScenario(document.open().addPolicy(file)));
      selection.select(
          document.study().getPolicies().get(document.study().getPolicies().size() - 1));
      views.reveal(View.EDITOR);
    } catch (InputException e) {
      prompts.fail("Cannot Read the Policy", e);
    }
  }

  private void selectScenarioOf(Named part) {
    selection.select(study().getScenarios().get(study().getScenarios().size() - 1));
    selection.select(part);
  }

  private void scenarioWith(Named part) {
    Optional<Scenario> model =
        selection.scenario().filter(selected -> selected.getPolicy() != null);
    Scenario scenario =
        model
            .map(selected -> Studies.duplicate(selected, part.getName()))
            .orElseGet(() -> Studies.addScenario(document.plugins(), study(), "easy"));
    scenario.setName("");
    scenario.setName(Studies.freeName(part.getName(), study().getScenarios()));
    String path = pathOf(part);
    scenario
        .getOverrides()
        .removeIf(entry -> entry.getKey().equals(path) || entry.getKey().startsWith(path + "."));
    if (part instanceof Policy policy) {
      scenario.setPolicy(policy);
    } else if (part instanceof Platform platform) {
      scenario.setPlatform(platform);
    }
  }

  /** The setting that chooses the part by its name, or nothing. */
  static String pathOf(Named part) {
    return Map.of(
            Workload.class,
            SettingPaths.WORKLOAD,
            Policy.class,
            SettingPaths.POLICY,
            Platform.class,
            SettingPaths.PLATFORM)
        .entrySet()
        .stream()
        .filter(kind -> kind.getKey().isInstance(part))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }

  public void duplicate(Named part) {
    add(
        "Duplicate " + part.getName(),
        () -> {
          if (part instanceof Scenario scenario) {
            return Studies.duplicate(scenario, scenario.getName().replaceFirst(" \\d+$", ""));
          }
          Named copy = EcoreUtil.copy(part);
          copy.setName(Studies.freeName(part.getName(), list(part)));
          list(part).add(copy);
          return copy;
        });
  }

  @SuppressWarnings("unchecked") // Every list of a study holds named parts.
  static EList<Named> list(Named part) {
    return (EList<Named>) part.eContainer().eGet(part.eContainingFeature());
  }

  /** Opens a point of a sweep as a scenario of its own. */
  public void addPoint(Sweep sweep, SweepTable table, int point) {
    add(
        "Open a sweep point",
        () -> {
          String settings = table.describe(point, 0);
          String name = settings.length() > LONGEST_POINT_NAME ? "point " + point : settings;
          Scenario copy =
              Studies.duplicate(sweep.getScenario(), sweep.getScenario().getName() + ", " + name);
          table
              .settings(point)
              .forEach((path, value) -> Entries.put(copy.getOverrides(), path, value));
          return copy;
        });
  }

  public void addSweep() {
    ask(scenario -> SweepTemplates.blank());
  }

  /** Adds a sweep of the selected scenario. */
  public void ask(Function<ScenarioSettings, SweepTemplates.Template> asking) {
    try {
      selection
          .scenario()
          .ifPresent(
              scenario -> {
                SweepTemplates.Template template =
                    asking.apply(new ScenarioSettings(document.plugins(), scenario));
                Sweep sweep = StudyFactory.eINSTANCE.createSweep();
                sweep.setName(
                    Studies.freeName(
                        template.title() + " of " + scenario.getName(), study().getSweeps()));
                sweep.setScenario(scenario);
                template
                    .axes()
                    .forEach((path, values) -> Entries.put(sweep.getAxes(), path, values));
                new TreeMap<>(template.options())
                    .forEach((key, value) -> Entries.put(sweep.getOptions(), key, value));
                add(
                    "Add a sweep",
                    () -> {
                      study().getSweeps().add(sweep);
                      return sweep;
                    });
                views.reveal(View.SWEEP);
              });
    } catch (InputException e) {
      prompts.fail("Cannot Add the Sweep", e);
    }
  }

  /** Overrides one setting of a scenario. Its base value removes the override. */
  public void set(Scenario scenario, SettingValue slot, String value, Object gesture) {
    document.edit(
        "Change " + slot.setting().label().toLowerCase(Locale.ROOT),
        gesture,
        () -> {
          if (value.equals(slot.base())) {
            Entries.remove(scenario.getOverrides(), slot.path());
          } else {
            Entries.put(scenario.getOverrides(), slot.path(), value);
          }
        });
  }

  public void toggle(Scenario scenario) {
    document.edit(
        (scenario.isShown() ? "Untick " : "Tick ") + scenario.getName(),
        () -> scenario.setShown(!scenario.isShown()));
  }

  public void makeBaseline(Scenario scenario) {
    document.edit(
        "Choose the baseline",
        () -> {
          scenario.setShown(true);
          study().setBaseline(scenario);
        });
  }
}
