package org.schedwright.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Study;
import org.schedwright.study.Schedwright;

/**
 * The product with the bundles of contracts, grids and prediction taken away. The smoke test does
 * the same to the assembled one.
 */
class WithoutFeaturesTest {
  private static final Plugins BARE =
      new Plugins(
          ServiceLoader.load(Plugin.class, Fixtures.class.getClassLoader()).stream()
              .filter(
                  provider ->
                      !provider
                          .type()
                          .getName()
                          .matches("org\\.schedwright\\.(sla|grid|prediction)\\..*"))
              .map(ServiceLoader.Provider::get)
              .toList());

  @Test
  void itSimulatesAndExports(@TempDir Path folder) {
    Path file = folder.resolve("a.study");
    Study study =
        Fixtures.study(
            Fixtures.ROOT.resolve("bundles/org.schedwright.tests/fixtures/three-jobs.swf"));
    StudyFiles.write(study, file);
    Cli run = Cli.with(BARE, "run", file, "--out", folder.resolve("out"));
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(folder.resolve("out/charts/schedule.pdf")).exists();
    assertThat(Cli.with(BARE, "predict", file).status()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "contracts, no plug-in for contracts is installed",
    "wms, No generator named \"batches\" is installed",
    "prediction, is installed"
  })
  void aStudyThatNeedsOneSaysSoAndLosesNothing(
      String example, String message, @TempDir Path folder) {
    Path file = folder.resolve("a.study");
    StudyFiles.write(Fixtures.example(example), file);
    Cli run = Cli.with(BARE, "run", file, "--out", folder.resolve("out"));
    assertThat(run.status()).isOne();
    assertThat(run.err()).contains(message);
    new Schedwright(BARE).open(file).save(folder.resolve("b.study"));
    assertThat(folder.resolve("b.study")).hasSameTextualContentAs(file);
  }
}
