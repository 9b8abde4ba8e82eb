package org.schedwright.learning.internal.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.learning.internal.replay.Learned;
import org.schedwright.learning.internal.search.Model;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.Calibration;
import org.schedwright.study.Calibrator;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingValue;
import org.schedwright.study.SettingsByPath;
import org.schedwright.study.Study;

/** A learned site as four scenarios, whose rules can be ticked and unticked. */
public final class LearnedSite {
  public static final String RECORD = "as recorded";
  public static final String PLAIN = "plain";
  public static final String LEARNED = Calibration.MODEL;
  public static final String CALIBRATED = Calibration.SCENARIO;

  private static final String SLURM = "slurm";
  private static final String PATH = "workload." + Learned.ID + ".";
  private final Calibration calibration;

  /** It changes nothing in the study. */
  public LearnedSite(Plugins plugins, Study study, boolean guessed, Progress progress) {
    Scenario plain = study.addScenario(policyOf(study));
    var given =
        new Calibrator.Given(
            plugins,
            study.log(progress).jobs(),
            plain.machine(progress),
            plain.policy().orElseThrow(),
            guessed);
    plain.remove();
    calibration = SiteLearner.insist(given, progress);
  }

  private static String policyOf(Study study) {
    return study.policies().contains(SLURM) ? SLURM : "easy";
  }

  /**
   * The four scenarios take the place of any of their names, and the others are unticked. Returns
   * the last.
   */
  public Scenario writeTo(Study study) {
    Stream.of(PLAIN, LEARNED, CALIBRATED)
        .forEach(name -> study.findScenario(name).ifPresent(Scenario::remove));
    study.scenarios().forEach(other -> other.tick(false));
    study.findScenario(RECORD).orElseGet(() -> study.addScenario("recorded")).tick(true);
    Scenario plain = study.addScenario(policyOf(study)).rename(PLAIN);
    plain.calibrated(calibration).rename(LEARNED).set(PATH + Learned.HOLDS.key(), "false");
    return plain.calibrated(calibration);
  }

  /**
   * Puts a rule's steps and parts into the study, or takes them out. A step that the user has
   * edited stays.
   */
  public static void tick(Plugins plugins, Study study, String name, boolean ticked) {
    Scenario site = study.findScenario(LEARNED).orElseGet(() -> study.scenario(CALIBRATED));
    List<PartConfig> parts = new ArrayList<>(site.parts());
    PartConfig rule =
        RulePart.in(parts).stream()
            .filter(part -> part.name().equals(name))
            .findFirst()
            .orElseThrow();
    PolicyConfig given =
        study
            .findScenario(PLAIN)
            .flatMap(Scenario::policy)
            .orElseGet(() -> plugins.get(Preset.class, policyOf(study)).policy());
    List<PluginConfig> before = normal(plugins, model(given, parts).learnedPolicy(plugins).steps());
    parts.set(
        parts.indexOf(rule),
        new PartConfig(name, rule.config().with(RulePart.TICKED.key(), Boolean.toString(ticked))));
    List<PartConfig> own = SiteLearner.partsOf(name, RulePart.rule(rule, parts));
    parts.removeIf(
        part ->
            own.stream()
                .anyMatch(one -> one.name().equals(part.name()) && one.kind().equals(part.kind())));
    parts.addAll(ticked ? own : List.of());
    List<PluginConfig> after = normal(plugins, model(given, parts).learnedPolicy(plugins).steps());
    PolicyConfig present = site.policy().orElseThrow();
    List<PluginConfig> steps =
        Stream.concat(
                present.steps().stream()
                    .filter(step -> after.contains(step) || !before.contains(step)),
                after.stream().filter(step -> !before.contains(step)))
            .sorted(Comparator.comparing(step -> plugins.get(Step.class, step.id()).stage()))
            .toList();
    site.usePolicy(LEARNED, new PolicyConfig(steps, present.predictor()))
        .usePlatform(LEARNED, parts);
    // The holds are on or off in the study as they were, whatever this scenario makes of them.
    String holds =
        site.settings().stream()
            .filter(slot -> slot.path().equals(PATH + Learned.HOLDS.key()))
            .map(SettingValue::base)
            .findFirst()
            .orElse("false");
    site.transform(Learned.ID)
        .filter(config -> rule.read(RulePart.KIND).equals("chain"))
        .ifPresent(
            config ->
                study.putTransform(
                    config
                        .with(Learned.CHAINS.key(), Boolean.toString(ticked))
                        .with(Learned.HOLDS.key(), holds)));
  }

  private static Model model(PolicyConfig given, List<PartConfig> parts) {
    return new Model(
        Machine.pool(1),
        given,
        RulePart.in(parts).stream()
            .filter(part -> part.read(RulePart.TICKED))
            .map(part -> RulePart.rule(part, parts))
            .toList());
  }

  /** As a scenario gives them: in one spelling, and without defaults. */
  private static List<PluginConfig> normal(Plugins plugins, List<PluginConfig> steps) {
    return steps.stream()
        .map(
            step ->
                new SettingsByPath(Map.of()).addAll("", plugins.find(Step.class, step.id()), step))
        .toList();
  }
}
