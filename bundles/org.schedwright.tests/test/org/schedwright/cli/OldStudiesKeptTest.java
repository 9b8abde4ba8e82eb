package org.schedwright.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** No command replaces one study by another in silence. */
class OldStudiesKeptTest {
  private static final Path SITE = Fixtures.fault("site/tiny");

  @TempDir Path folder;

  @Test
  void anotherStudyIsKeptBesideTheNewOneOnceOnly() throws IOException {
    Path study = folder.resolve("t.study");
    Cli.run("ask", "waste", SITE, "--save", study);
    String first = Files.readString(study);
    assertThat(Cli.run("ask", "why", SITE, "--save", study).err()).contains("t.old-1.study");
    assertThat(folder.resolve("t.old-1.study")).hasContent(first);
    assertThat(Cli.run("ask", "why", SITE, "--save", study).err()).doesNotContain("kept as");
    assertThat(Cli.run("ask", "energy", SITE, "--save", study).err()).contains("t.old-2.study");
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("t.study", "t.old-1.study", "t.old-2.study");
  }

  @Test
  void aStudyThatGainsAQuestionIsStillItself() {
    Path study = folder.resolve("t.study");
    Cli.run("ask", "waste", SITE, "--save", study);
    Cli.run("ask", "why", study, "--save", study);
    assertThat(folder.toFile().list()).containsExactly("t.study");
  }

  @Test
  void nothingElseIsWrittenOverAStudy() {
    Path study = Fixtures.write(folder.resolve("t.study"), "mine");
    assertThat(Cli.run("simulate", SITE, "--policy", "easy", "--jobs", study).err())
        .contains("is a study");
    assertThat(study).hasContent("mine");
  }
}
