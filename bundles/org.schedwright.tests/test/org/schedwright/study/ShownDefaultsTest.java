package org.schedwright.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.simulator.BrokerStep;
import org.schedwright.simulator.Step;
import org.schedwright.tests.Fixtures;

/** A value that a form shows is in force, so typing it in changes nothing. */
class ShownDefaultsTest {
  @TempDir Path folder;

  static Stream<String> plugins() {
    return Stream.of(PartKind.class, Step.class, Transform.class)
        .flatMap(
            kind ->
                Fixtures.PLUGINS.all(kind).stream()
                    .map(plugin -> kind.getSimpleName() + " " + plugin.id()));
  }

  private String outcome(String kind, PluginConfig config) {
    var random = new Random(1);
    Path log =
        Fixtures.write(
            folder.resolve("log.csv"),
            IntStream.range(0, 200)
                .mapToObj(
                    job ->
                        "%d,%d,7200,%d,u%d,s%d\n"
                            .formatted(
                                300 * job,
                                1 + random.nextInt(7200),
                                1 + random.nextInt(8),
                                job % 5,
                                job % 3))
                .collect(Collectors.joining("", "submit,run,limit,cores,user,site\n", "")));
    Study study = new Schedwright(Fixtures.PLUGINS).newStudy(log);
    study.setCores(48);
    try {
      if (kind.equals("PartKind")) {
        study.addPart(new PartConfig("own", config));
      } else if (kind.equals("Transform")) {
        study.putTransform(config);
      }
      boolean isStep = kind.equals("Step");
      Scenario scenario =
          study.addScenario(
              isStep && Fixtures.PLUGINS.get(Step.class, config.id()) instanceof BrokerStep
                  ? "glite"
                  : "easy");
      if (isStep) {
        scenario.apply(
            new Change("own", Map.of(), List.of(), List.of(config), List.of(config.id())));
      }
      return Arrays.toString(scenario.run().attempts().end());
    } catch (InputException incomplete) {
      return "It cannot run";
    }
  }

  @ParameterizedTest
  @MethodSource("plugins")
  void spellingOutTheDefaultsChangesNothing(String name) {
    String[] words = name.split(" ");
    Class<? extends Plugin> kind =
        words[0].equals("Step")
            ? Step.class
            : words[0].equals("Transform") ? Transform.class : PartKind.class;
    var spelt =
        new PluginConfig(
            words[1],
            Fixtures.PLUGINS.get(kind, words[1]).settings().stream()
                .collect(Collectors.toMap(Setting::key, Setting::defaultText)));
    assertThat(outcome(words[0], spelt)).isEqualTo(outcome(words[0], PluginConfig.of(words[1])));
  }
}
