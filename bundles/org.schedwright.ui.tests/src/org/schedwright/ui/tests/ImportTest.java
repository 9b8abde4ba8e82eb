package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.swt.widgets.Label;
import org.junit.jupiter.api.Test;

/** The import wizard. */
class ImportTest extends WindowTest {
  private void start(String name, String text) throws IOException {
    WINDOW.chooseNext(Files.writeString(folder.resolve(name), text));
    USER.startMenu("File", "Open Log or Study…");
  }

  private static void accept() {
    USER.answer("Import");
    WINDOW.find(Label.class, "site.facts");
    WINDOW.settle();
  }

  @Test
  void aSiteLogOpensWithNoDialogAndItsGuessedSizeCanBeCorrected() throws IOException {
    start(
        "site.sacct",
"""
JobID|Submit|Start|End|Timelimit|AllocCPUS
1|2024-03-14T00:00:00|2024-03-14T00:00:00|2024-03-14T00:01:00|00:05:00|2
2|2024-03-14T00:00:00|2024-03-14T09:00:00|2024-03-14T09:01:00|00:05:00|2
3|broken
""");
    USER.click("site.The Size of 2 Cores Is a Guess");
    USER.type("editor:platform.cores", "4");
    assertEquals(List.of("4 h 30 min", "0 s", "0 s", "0 s"), meanWaits());
    assertTrue(USER.text("comparison.notes").contains("far from the record"));
  }

  @Test
  void anAmbiguousDateIsAnsweredInTheWizard() throws IOException {
    start("jobs.csv", "submit,run,cores\n01/02/2024 10:00,60,1\n");
    assertTrue(USER.text("import.failure").contains("day-first or month-first"));
    USER.choose("import.dates", "day-first");
    assertTrue(USER.text("import.summary").contains("2024-02-01"));
    accept();
    assertTrue(USER.column("comparison", "Scenario").contains("easy"));
  }

  @Test
  void aParquetFileOpens() {
    WINDOW.chooseNext(
        Path.of(
            System.getProperty("schedwright.root"),
            "bundles/org.schedwright.tests/fixtures/faults/logs/table.parquet"));
    USER.startMenu("File", "Open Log or Study…");
    USER.click("site.The Size of 12 Cores Is a Guess");
    assertEquals("12", USER.text("editor:platform.cores"));
  }
}
