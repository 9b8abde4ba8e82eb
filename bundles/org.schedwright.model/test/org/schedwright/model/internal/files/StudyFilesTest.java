package org.schedwright.model.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.study.SourceFile;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Workload;

class StudyFilesTest {
  private static final String ROOT =
      "<s:Study xmlns:xmi='http://www.omg.org/XMI' xmlns:s='urn:schedwright:study' ";

  private static Study studyOf(Path log) {
    Study study = StudyFactory.eINSTANCE.createStudy();
    study.setName("<b>Zürich & \"co\"</b>");
    Workload workload = StudyFactory.eINSTANCE.createWorkload();
    workload.setSource(Entries.use(PluginConfig.of("not-installed").with("key", "value")));
    SourceFile file = StudyFactory.eINSTANCE.createSourceFile();
    file.setPath(log.toString());
    workload.getFiles().add(file);
    study.getWorkloads().add(workload);
    return study;
  }

  @Test
  void aStudyMovesWithItsLogAndKeepsTheSettingsOfAMissingPlugin(@TempDir Path folder)
      throws IOException {
    Path before = Files.createDirectory(folder.resolve("before"));
    StudyFiles.write(studyOf(before.resolve("logs/a b.swf")), before.resolve("my.study"));
    assertThat(before.resolve("my.study"))
        .content(StandardCharsets.UTF_8)
        .contains("path=\"logs/a b.swf\"", "formatVersion=\"3\"");

    Path after = Files.move(before, folder.resolve("after"));
    Study expected = studyOf(after.resolve("logs/a b.swf"));
    expected.setFormatVersion(3);
    assertThat(EcoreUtil.equals(StudyFiles.read(after.resolve("my.study")), expected)).isTrue();
  }

  @Test
  void aNewerFormatIsRefusedByName(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("new.study"), ROOT + "formatVersion='7'><contracts/></s:Study>");
    assertThatThrownBy(() -> StudyFiles.read(file))
        .hasMessageContainingAll("new.study", "format version 7", "newer Schedwright");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "<!DOCTYPE a [<!ENTITY x SYSTEM 'other.txt'>]> | formatVersion='1' name='&x;'/> | DOCTYPE",
        "\"\" | formatVersion='1'><baseline href='other.study#//@scenarios.0'/></s:Study> | another"
            + " document",
        "\"\" | formatVersion='1' baseline='other.study#//@scenarios.0'/> | another document",
        "\"\" | formatVersion='1' xmlns:o='other.ecore'/> | another document",
        "\"\" | formatVersion='1'><scenarios name='a'/></s:Study> | has no workload",
        "\"\" | formatVersion='1'><unheardOf/></s:Study> | damaged",
        "\"\" | formatVersion='1'><workl | damaged",
        "\"\" | /> | no format version"
      })
  void aDamagedOrOutwardLookingFileIsRefused(
      String prolog, String rest, String cause, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.study"), prolog + ROOT + rest);
    assertThatThrownBy(() -> StudyFiles.read(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aWriteThatFailsHalfwayLeavesTheOldFileAndNoOther(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("my.csv"), "old");
    assertThatThrownBy(
            () ->
                AtomicFiles.write(
                    file,
                    out -> {
                      out.write(new byte[100_000]);
                      throw new IOException("No space left on device");
                    }))
        .hasMessageContainingAll("my.csv", "No space left");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("my.csv");
  }
}
