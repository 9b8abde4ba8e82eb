package org.schedwright.questions;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.schedwright.analysis.Measurements;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.study.Answer;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.tests.Fixtures;

/** The short cuts to an answer give what the long way gives. */
class QuickAnswersTest {
  @TempDir Path folder;

  /** 400 jobs on 40 cores, which they fill to about 80%. */
  private OpenStudy study(int seed) {
    var random = new Random(seed);
    Fixtures.Job[] jobs =
        IntStream.range(0, 400)
            .mapToObj(
                i ->
                    Fixtures.job(
                        400L * i + random.nextInt(400),
                        600 + random.nextInt(3600),
                        1 + random.nextInt(10)))
            .toArray(Fixtures.Job[]::new);
    Study study =
        new Schedwright(Fixtures.PLUGINS)
            .newStudy(Fixtures.write(folder.resolve("log.swf"), Fixtures.swf(40, jobs)));
    study.addScenario("fcfs");
    return OpenStudy.of(study);
  }

  @ParameterizedTest
  @ValueSource(strings = {"buy", "capacity", "policy"})
  void aDraftChangesNothingInTheFinalAnswer(String id) {
    List<Answered> drafts = new ArrayList<>();
    Answer refined =
        Questions.answer(study(1), "", PluginConfig.of(id), Optional.of(drafts::add), Progress.NONE)
            .answer();
    Answer direct = Questions.answer(study(1), "", PluginConfig.of(id), Progress.NONE).answer();
    assertThat(refined.statement()).isEqualTo(direct.statement());
    assertThat(refined.figures()).isEqualTo(direct.figures());
    assertThat(drafts).hasSize(1);
    assertThat(drafts.get(0).answer().grounds()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theSizeThatIsSoughtIsTheOneThatCountingUpFinds(int seed) {
    OpenStudy study = study(seed);
    long promise = 5 * Durations.MINUTE;
    int counted =
        IntStream.iterate(40, cores -> cores + 1)
            .filter(
                cores ->
                    Measurements.of(study.copy().site().set("platform.cores", "" + cores).run())
                            .get("p95Wait")
                        <= promise)
            .findFirst()
            .orElseThrow();
    Answer answer =
        Questions.answer(
                study, "", PluginConfig.of("capacity").with("wait", "5 min"), Progress.NONE)
            .answer();
    // The search ends within 2%, which is one core here.
    assertThat(answer.figures().get(0).after()).isBetween((double) counted, counted + 1.0);
  }

  @Test
  void aPlainEffectNeedsThreeRepeatsAndAnUnclearOneSix() {
    assertThat(grounds("platform.cores", "80")).contains("By 3 further replays");
    assertThat(grounds("workload.shake.by", "10 min")).contains("By 6 further replays");
  }

  private String grounds(String path, String value) {
    OpenStudy study = study(1);
    study.setBaseline(study.site());
    study.site().copy("other").set(path, value).set("workload.runtimes.factor", "1.002");
    return String.join(
        " ",
        Questions.answer(
                study, "", PluginConfig.of("what-if").with("scenario", "other"), Progress.NONE)
            .answer()
            .grounds());
  }
}
