package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.widgets.Label;
import org.junit.jupiter.api.Test;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.actions.Recovery;

class FilesTest extends WindowTest {
  private Path savedStudy() throws IOException {
    USER.open(smallLog());
    WINDOW.chooseNext(folder.resolve("small.study"));
    USER.menu("File", "Save");
    USER.menu("File", "Close Study");
    return folder.resolve("small.study");
  }

  private void startOpening(Path file) {
    WINDOW.chooseNext(file);
    USER.startMenu("File", "Open Log or Study…");
  }

  @Test
  void theImportReportIsInTheProblemsView() throws IOException {
    USER.open(smallLog());
    USER.menu("View", "Tables", "Problems");
    assertEquals("5", USER.column("problems", "Lines").get(0));
  }

  @Test
  void aFileThatIsNoLogIsRefusedAndTheOpenStudyStays() throws IOException {
    USER.open(smallLog());
    startOpening(Files.writeString(folder.resolve("letter.txt"), "Dear colleagues"));
    WINDOW.find(
        Label.class, "the error", label -> label.getText().contains("letter.txt is not a job log"));
    USER.answer("OK");
    assertEquals("small – Schedwright", USER.title());
  }

  @Test
  void aMovedLogCanBeLocated() throws IOException {
    Path study = savedStudy();
    startOpening(study);
    WINDOW.settle();
    Path moved = Files.move(folder.resolve("small.swf"), folder.resolve("moved.swf"));
    WINDOW.chooseNext(moved);
    USER.startMenu("File", "Reload Logs");
    USER.answer("Locate…");
    WINDOW.settle();
    assertEquals("33 s", meanWaits().get(2));
  }

  @Test
  void aChangedLogIsNoticedUntilItIsAccepted() throws IOException {
    Path study = savedStudy();
    Files.writeString(folder.resolve("small.swf"), "; edited\n", StandardOpenOption.APPEND);
    startOpening(study);
    USER.answer("Not Now");
    WINDOW.settle();
    assertTrue(USER.text("comparison.notes").contains("has changed"));
    USER.startMenu("File", "Reload Logs");
    USER.answer("Use It as It Is");
    WINDOW.settle();
    assertFalse(USER.text("comparison.notes").contains("has changed"));
  }

  @Test
  void unsavedWorkOfADeadProcessIsOfferedBack() throws IOException {
    USER.open(smallLog());
    USER.type("platform.cores", "8");
    Path recovery = Platform.getLocation().toPath().resolve("recovery");
    try (Stream<Path> copies = Files.list(recovery)) {
      // Under a name that no living process has.
      Files.copy(
          copies.filter(StudyFiles::isStudy).findFirst().orElseThrow(),
          recovery.resolve("0-0.study"));
    }
    USER.menu("Edit", "Undo");
    WINDOW.run(() -> WINDOW.service(Recovery.class).offer(() -> {}));
    USER.answer("Recover");
    WINDOW.settle();
    assertEquals("8", USER.text("platform.cores"));
    assertTrue(USER.title().startsWith("*"));
    assertTrue(Files.notExists(recovery.resolve("0-0.study")));
  }

  @Test
  void anExportDoesNotReplaceTheLog() throws IOException {
    Path log = smallLog();
    String before = Files.readString(log);
    USER.open(log);
    WINDOW.chooseNext(log);
    USER.startMenu("Export", "Schedule as SWF…");
    WINDOW.find(Label.class, "the error", label -> label.getText().contains("is the log itself"));
    USER.answer("OK");
    assertEquals(before, Files.readString(log));
  }

  @Test
  void anErrorInBackgroundWorkIsNoCancellation() {
    List<Throwable> failures = new ArrayList<>();
    WINDOW.run(
        () ->
            WINDOW
                .service(Tasks.class)
                .run(
                    "",
                    progress -> {
                      throw new StackOverflowError();
                    },
                    done -> {},
                    failures::add));
    WINDOW.settle();
    assertTrue(failures.get(0) instanceof StackOverflowError);
    assertEquals(1, WINDOW.takeErrors().size());
  }
}
