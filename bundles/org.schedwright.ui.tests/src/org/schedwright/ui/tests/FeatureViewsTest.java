package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.junit.jupiter.api.Test;
import org.schedwright.ui.Ui;

/** The views that appear only when a study has something for them. */
class FeatureViewsTest extends WindowTest {
  private static final Path ALPHA =
      Path.of(System.getProperty("schedwright.root"), "samples/logs/alpha.swf.gz");

  /** Under FCFS the three users wait 0, 99 and 108 s. */
  @Test
  void groupsGivesEachUsersWait() throws IOException {
    USER.open(smallLog());
    USER.menu("View", "Tables", "Groups");
    assertEquals(
        List.of("0 s", "1 min 39 s", "1 min 48 s"),
        USER.column("groups", "fcfs").stream()
            .map(cell -> cell.replaceFirst(" \\(.*", ""))
            .sorted()
            .toList());
  }

  @Test
  void untickingTheOneRuleTakesTheCalibratedSiteAwayFromTheRecord() {
    USER.open(ALPHA);
    USER.menu("View", "Rules");
    assertEquals(List.of("ceiling"), USER.column("rules", "Rule"));
    assertTrue(USER.text("rules.statement").contains("each user: 3 jobs"));
    List<String> before = meanWaits();
    assertEquals(before.get(0), before.get(before.size() - 1));

    Table rules = WINDOW.find(Table.class, "rules");
    WINDOW.run(
        () -> {
          var event = new Event();
          event.item = rules.getItem(0);
          event.detail = SWT.CHECK;
          rules.getItem(0).setChecked(false);
          rules.notifyListeners(SWT.Selection, event);
        });
    WINDOW.settle();
    assertNotEquals(before.get(0), meanWaits().get(before.size() - 1));
  }

  @Test
  void aCorrectedSizeIsLearnedAgain() throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(ALPHA))) {
      String log = new String(in.readAllBytes(), StandardCharsets.UTF_8);
      USER.open(
          Files.writeString(folder.resolve("unsized.swf"), log.replace("; MaxProcs: 128", ";")));
    }
    USER.click("site.The Size of 128 Cores Is a Guess");
    USER.type("editor:platform.cores", "140");
    USER.menu("View", "Answer");
    WINDOW.await(
        "the corrected size",
        () ->
            Ui.find(WINDOW.shell(), "site.facts")
                .filter(facts -> ((Label) facts).getText().contains("on 140 cores"))
                .isPresent());
  }

  @Test
  void energyDrawsThePowerOfItsExample() {
    USER.click("welcome.Power down, or wait for cheap hours?");
    USER.menu("View", "Energy");
    assertDrawn("Power");
  }

  @Test
  void forecastDrawsItsErrors() {
    USER.open(ALPHA);
    USER.select("Scenarios", "easy", (char) 0);
    USER.click("whatif.pin");
    USER.type("find.text", "policy.predictor");
    USER.choose("policy.predictor", "last-two");
    USER.menu("View", "Prediction");
    USER.click("page.Start Times");
    assertDrawn("Error of start forecasts");
  }

  /** A chart that could not be drawn has no data to export. */
  private void assertDrawn(String chart) {
    WINDOW.find(Canvas.class, "chart." + chart);
    WINDOW.settle();
    Path file = folder.resolve("data.csv");
    WINDOW.chooseNext(file);
    USER.popUp("chart." + chart, "Export Data…");
    assertTrue(file.toFile().length() > 0);
  }
}
