package org.schedwright.learning;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.analysis.Measurements;
import org.schedwright.learning.internal.study.LearnedSite;
import org.schedwright.learning.internal.study.RulePart;
import org.schedwright.model.Progress;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.tests.Asked;
import org.schedwright.tests.Fixtures;

/**
 * Learns sites whose rules are known, and asks the same what-ifs of the lesson and of the truth.
 */
class HiddenSitesTest {
  private static final int SITES = 20;

  /** The search was developed on lower seeds. */
  private static final int FIRST_SEED = 61;

  @TempDir Path folder;
  private final Schedwright schedwright = new Schedwright(Fixtures.PLUGINS);

  private Study learn(HiddenSite site) {
    Study study = schedwright.newStudy(site.log);
    new LearnedSite(schedwright.plugins(), study, false, Progress.NONE).writeTo(study);
    return study;
  }

  private static double change(Scenario scenario, Consumer<Scenario> whatIf) {
    Scenario copy = scenario.copy("what if");
    whatIf.accept(copy);
    return Measurements.of(copy.run()).get("meanWait")
            / Measurements.of(scenario.run()).get("meanWait")
        - 1;
  }

  /** From the model's error alone, as repeats would take too long here. */
  private Asked ask(Study study, Consumer<Scenario> whatIf) throws IOException {
    Scenario asked = study.site().copy("asked");
    whatIf.accept(asked);
    Path file = folder.resolve("asked.study");
    study.save(file);
    asked.remove();
    return Asked.of("what-if", file, "scenario=asked");
  }

  /** Every limit per user. */
  private static void lift(Scenario scenario) {
    scenario.settings().stream()
        .filter(
            slot -> slot.path().matches("policy\\.limit.*\\.per") && slot.value().equals("user"))
        .forEach(slot -> scenario.set(slot.path().replaceFirst("per$", "enabled"), "false"));
  }

  private static boolean isFound(PluginConfig planted, List<PluginConfig> steps) {
    Map<String, String> own = new HashMap<>(planted.settings());
    own.remove("per", "user");
    return steps.stream()
        .filter(step -> step.id().equals("limit"))
        .anyMatch(
            step ->
                own.entrySet().stream()
                        .allMatch(
                            setting ->
                                setting.getValue().equals(step.settings().get(setting.getKey())))
                    && Objects.equals(own.get("per"), step.settings().get("per")));
  }

  @Test
  void plantedRulesAreFoundAndWhatIfsHold() throws IOException {
    Map<String, Consumer<Scenario>> whatIfs =
        Map.of(
            "cores",
            one -> one.set("platform.cores", "320"),
            "load",
            one -> one.set("workload.load", "1.1"),
            "lifted",
            HiddenSitesTest::lift);
    Map<String, Integer> counts = new TreeMap<>();
    BiConsumer<String, Boolean> count =
        (what, holds) -> counts.merge(what, holds ? 1 : 0, Integer::sum);
    for (int seed = FIRST_SEED; seed < FIRST_SEED + SITES; seed++) {
      var site = new HiddenSite(schedwright, seed, true, folder);
      Study study = learn(site);
      Scenario learned = study.scenario("learned");
      List<Closure> closures = learned.machine(Progress.NONE).closures();
      Stream.concat(
              site.stops.stream()
                  .map(
                      stop ->
                          closures.stream()
                              .anyMatch(
                                  found ->
                                      stop.intersect(new Span(found.from(), found.to())).length()
                                          > 0.8 * stop.length())),
              site.ceilings.stream()
                  .map(ceiling -> isFound(ceiling, learned.policy().orElseThrow().steps())))
          .forEach(
              found -> {
                count.accept("planted", true);
                count.accept("found", found);
              });

      for (Map.Entry<String, Consumer<Scenario>> whatIf : whatIfs.entrySet()) {
        Asked answer = ask(study, whatIf.getValue());
        ToDoubleFunction<String> said =
            key -> answer.figure("meanWait", key) / answer.figure("meanWait", "before") - 1;
        double truth = change(site.truth, whatIf.getValue());
        count.accept(
            whatIf.getKey() + " near", Math.abs(said.applyAsDouble("after") - truth) <= 0.1);
        count.accept(
            whatIf.getKey() + " within",
            truth >= said.applyAsDouble("low") && truth <= said.applyAsDouble("high"));
      }
    }
    System.out.println("Of " + SITES + " hidden sites: " + counts);
    assertThat(counts.remove("found"))
        .isGreaterThanOrEqualTo((int) Math.ceil(0.9 * counts.remove("planted")));
    // A range should hold nine times in ten. Then 50 or more of 60 hold, with a chance of 97%.
    for (String kind : List.of(" near", " within")) {
      assertThat(whatIfs.keySet().stream().mapToInt(name -> counts.get(name + kind)).sum())
          .as(counts.toString())
          .isGreaterThanOrEqualTo(50);
    }
  }

  @Test
  void aRecordOfPlainEasyYieldsNoRuleAndNoHold() throws IOException {
    Study study = learn(new HiddenSite(schedwright, 3, false, folder));
    assertThat(RulePart.in(study.scenario("learned").parts())).isEmpty();
    assertThat(Measurements.of(study.scenario("calibrated").run()))
        .containsEntry("carriedShare", 0.0)
        .containsEntry("weeklyError", 0.0);
  }
}
