package org.schedwright.learning.internal.study;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.replay.Learned;
import org.schedwright.learning.internal.rules.Rule;
import org.schedwright.learning.internal.search.Lesson;
import org.schedwright.learning.internal.search.Model;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingsByPath;
import org.schedwright.study.Study;

/**
 * Learns a study's site, and writes what it has learned into the study as ordinary scenarios, parts
 * and steps.
 */
public final class LearnedSite {
  public static final String RECORD = "as recorded";
  public static final String PLAIN = "plain";
  public static final String LEARNED = "learned";
  public static final String CALIBRATED = "calibrated";

  private static final String SLURM = "slurm";
  private static final String PATH = "workload." + Learned.ID + ".";
  private static final Set<String> PARTS =
      Set.of("maintenance", "outage", "grace", "nodes", "partition");

  private final Lesson lesson;
  private final int jobs;
  private final OptionalInt cores;

  /**
   * It changes nothing in the study. Where its size is a guess, the nodes that the log names are a
   * better one.
   */
  public LearnedSite(Plugins plugins, Study study, boolean guessed, Progress progress) {
    var history = new History(study.log(progress).jobs());
    Lesson.check(history);
    Scenario plain = study.addScenario(policyOf(study));
    Machine machine = plain.machine(progress);
    PolicyConfig policy = plain.policy().orElseThrow();
    plain.remove();
    long named = history.hosts.get().cores();
    cores =
        guessed
                && machine.groups().isEmpty()
                && named >= machine.cores()
                && named < Integer.MAX_VALUE
            ? OptionalInt.of((int) named)
            : OptionalInt.empty();
    jobs = history.jobs.size();
    lesson =
        Lesson.of(
            plugins,
            history,
            new Model(machine.withCores(cores.orElse(machine.cores())), policy, List.of()),
            study.policies().contains(SLURM),
            progress);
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
    cores.ifPresent(study::setCores);
    study.putTransform(
        PluginConfig.of(Learned.ID)
            .with(Learned.PREMISES.key(), lesson.premises().encode())
            .with(Learned.CARRY.key(), lesson.carry().encode())
            .with(Learned.CHAINS.key(), Boolean.toString(lesson.premises().has(Premises.CHAINS))));
    Scenario record =
        study.findScenario(RECORD).orElseGet(() -> study.addScenario("recorded")).tick(true);
    Scenario plain =
        study.addScenario(policyOf(study)).rename(PLAIN).set(PATH + "enabled", "false");
    List<PartConfig> parts = new ArrayList<>(plain.parts());
    Map<String, Integer> counts = new HashMap<>();
    for (Rule rule : lesson.model().rules()) {
      int count = counts.merge(rule.kind(), 1, Integer::sum);
      PartConfig part =
          RulePart.of(
              rule.kind() + (count == 1 ? "" : " " + count),
              rule,
              lesson.gains().getOrDefault(rule.key(), 0.0));
      parts.add(part);
      parts.addAll(partsOf(part));
    }
    parts.add(FitPart.of(lesson, jobs));
    record.usePlatform(LEARNED, parts);
    Function<String, Scenario> learned =
        name ->
            study
                .addScenario(policyOf(study))
                .rename(name)
                .usePolicy(LEARNED, lesson.model().learnedPolicy())
                .usePlatform(LEARNED, parts);
    learned.apply(LEARNED);
    return learned.apply(CALIBRATED).set(PATH + Learned.HOLDS.key(), "true");
  }

  private static List<PartConfig> partsOf(PartConfig rule) {
    List<PluginConfig> configs =
        RulePart.rule(rule).premises().stream()
            .filter(config -> PARTS.contains(config.id()))
            .toList();
    return IntStream.range(0, configs.size())
        .mapToObj(
            i -> {
              Map<String, String> settings = new HashMap<>(configs.get(i).settings());
              return new PartConfig(
                  Objects.requireNonNullElse(
                      settings.remove(Premises.NAME), rule.name() + "-" + (i + 1)),
                  new PluginConfig(configs.get(i).id(), settings));
            })
        .toList();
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
    List<PluginConfig> before = normal(plugins, model(given, parts).learnedPolicy().steps());
    parts.set(
        parts.indexOf(rule),
        new PartConfig(name, rule.config().with(RulePart.TICKED.key(), Boolean.toString(ticked))));
    List<PartConfig> own = partsOf(rule);
    parts.removeIf(
        part ->
            own.stream()
                .anyMatch(one -> one.name().equals(part.name()) && one.kind().equals(part.kind())));
    parts.addAll(ticked ? own : List.of());
    List<PluginConfig> after = normal(plugins, model(given, parts).learnedPolicy().steps());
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
    site.transform(Learned.ID)
        .filter(config -> rule.read(RulePart.KIND).equals("chain"))
        .ifPresent(
            config ->
                study.putTransform(
                    config
                        .with(Learned.CHAINS.key(), Boolean.toString(ticked))
                        .with(Learned.HOLDS.key(), "false")));
  }

  private static Model model(PolicyConfig given, List<PartConfig> parts) {
    return new Model(
        Machine.pool(1),
        given,
        RulePart.in(parts).stream()
            .filter(part -> part.read(RulePart.TICKED))
            .map(RulePart::rule)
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
