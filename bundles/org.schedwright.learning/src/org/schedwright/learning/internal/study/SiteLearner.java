package org.schedwright.learning.internal.study;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.learning.internal.replay.Learned;
import org.schedwright.learning.internal.replay.PremisePart;
import org.schedwright.learning.internal.rules.Rule;
import org.schedwright.learning.internal.search.Fit;
import org.schedwright.learning.internal.search.Lesson;
import org.schedwright.learning.internal.search.Model;
import org.schedwright.learning.internal.search.Slowdown;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.Preset;
import org.schedwright.study.Calibration;
import org.schedwright.study.Calibrator;

/** Learns a site, and gives what it has learned as ordinary parts and steps. */
public final class SiteLearner extends AbstractPlugin implements Calibrator {
  private static final Set<String> PARTS =
      Set.of("maintenance", "outage", "grace", "nodes", "partition");

  public SiteLearner() {
    super(
        "learning",
        "Learning",
        "Finds the rules that shaped a log's waits, and fits a delay to each job for what they do not explain.");
  }

  @Override
  public Optional<Calibration> learn(Given site, Progress progress) {
    var history = new History(site.log());
    return Lesson.obstacle(history).isPresent()
        ? Optional.empty()
        : Optional.of(lesson(site, history, SiteLearner::isNear, progress))
            .filter(lesson -> !lesson.isEmpty())
            .map(lesson -> calibration(site.plugins(), lesson, history));
  }

  /**
   * Rules and holds add to waits, so a replay that follows the weeks and waits long enough has no
   * use for them.
   */
  private static boolean isNear(Fit plain) {
    return plain.ratio() >= 0.95 && plain.weeklyError() <= 0.15;
  }

  /**
   * It gives one even where there is nothing to add, and fails with the reason if the log cannot be
   * learned from.
   */
  static Calibration insist(Given site, Progress progress) {
    var history = new History(site.log());
    Lesson.obstacle(history)
        .ifPresent(
            reason -> {
              throw new InputException(reason);
            });
    return calibration(site.plugins(), lesson(site, history, fit -> false, progress), history);
  }

  /** Where the machine's size is a guess, the nodes that the log names are a better one. */
  private static Lesson lesson(
      Given site, History history, Predicate<Fit> isEnough, Progress progress) {
    Machine machine = site.machine();
    long named = site.guessed() && machine.groups().isEmpty() ? history.hosts.get().cores() : 0;
    Machine sized =
        named > machine.cores() && named < Integer.MAX_VALUE
            ? machine.withCores((int) named)
            : machine;
    boolean ownPolicy =
        !site.policy().steps().equals(site.plugins().get(Preset.class, "easy").policy().steps());
    return Lesson.of(
        site.plugins(),
        history,
        new Model(sized, site.policy(), List.of()),
        ownPolicy,
        isEnough,
        progress);
  }

  private static Calibration calibration(Plugins plugins, Lesson lesson, History history) {
    Model model = lesson.model();
    List<PartConfig> parts = new ArrayList<>();
    List<PartConfig> premises =
        new ArrayList<>(PremisePart.of(PremisePart.GIVEN, model.ofMachine(history.jobs).all()));
    Map<String, Integer> counts = new HashMap<>();
    for (Rule rule : model.rules()) {
      int count = counts.merge(rule.kind(), 1, Integer::sum);
      String name = rule.kind() + (count == 1 ? "" : " " + count);
      parts.add(RulePart.of(name, rule, lesson.gains().getOrDefault(rule.key(), 0.0)));
      parts.addAll(partsOf(name, rule));
      premises.addAll(PremisePart.of(name, rule.premises()));
    }
    lesson.outlook().stops().ifPresent(parts::add);
    parts.addAll(lesson.outlook().holds());
    parts.add(FitPart.of(lesson, history));
    parts.addAll(premises);
    var transform =
        new PluginConfig(
            Learned.ID,
            Map.of(
                Learned.HOLDS.key(),
                "true",
                Learned.CARRY.key(),
                lesson.carry().encode(),
                Learned.CHAINS.key(),
                Boolean.toString(model.own().has(Premises.CHAINS)),
                Learned.SINCE.key(),
                history.date(history.span.from()),
                Learned.UNTIL.key(),
                history.date(history.lastArrival),
                Learned.GIVE.key(),
                Learned.GIVE.spell(
                    Math.rint(10 * lesson.slowdown().map(Slowdown::give).orElse(0.0)) / 10),
                Learned.LOAD.key(),
                Learned.LOAD.spell(Math.rint(100 * lesson.outlook().load()) / 100)));
    return new Calibration(
        model.machine().cores(),
        List.copyOf(parts),
        model.learnedPolicy(plugins).steps(),
        transform);
  }

  /** The parts that do a rule's work. */
  static List<PartConfig> partsOf(String name, Rule rule) {
    List<PluginConfig> configs =
        rule.premises().stream().filter(config -> PARTS.contains(config.id())).toList();
    return IntStream.range(0, configs.size())
        .mapToObj(
            i -> {
              Map<String, String> settings = new HashMap<>(configs.get(i).settings());
              return new PartConfig(
                  Objects.requireNonNullElse(settings.remove(Premises.NAME), name + "-" + (i + 1)),
                  new PluginConfig(configs.get(i).id(), settings));
            })
        .toList();
  }
}
