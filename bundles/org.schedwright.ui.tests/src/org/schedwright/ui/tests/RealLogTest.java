package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.schedwright.model.Durations;
import org.schedwright.ui.internal.session.Selection;

/** The main paths through the window, on the KTH log. */
class RealLogTest extends WindowTest {
  @BeforeEach
  void openLog() {
    Path log =
        Path.of(System.getProperty("schedwright.root"))
            .resolveSibling("shared/traces/swf/KTH-SP2-1996-2.1-cln.swf.gz");
    assumeTrue(Files.exists(log), "There is no ../shared/traces beside the checkout");
    USER.open(log);
  }

  private String exported(String name, String item) throws IOException {
    WINDOW.chooseNext(folder.resolve(name));
    USER.startMenu("Export", item);
    if (item.equals("Chart…")) {
      USER.answer("Save…");
    }
    WINDOW.settle();
    return Files.readString(folder.resolve(name), StandardCharsets.ISO_8859_1);
  }

  @Test
  void aLogOpensAsAComparisonThatSurvivesSavingAndExports() throws IOException {
    // The reference means are 353,950 s, 6,837 s and 7,319 s.
    List<String> expected = List.of("4 d 2 h", "1 h 54 min", "2 h 2 min");
    assertEquals(
        List.of("as recorded (baseline)", "fcfs", "easy", "conservative", "calibrated"),
        USER.column("comparison", "Scenario"));
    assertEquals(expected, meanWaits().subList(1, 4));
    WINDOW.chooseNext(folder.resolve("kth.study"));
    USER.menu("File", "Save");
    USER.menu("File", "Close Study");
    USER.click("welcome.kth.study");
    assertEquals(expected, meanWaits().subList(1, 4));
    USER.menu("View", "Utilisation");
    assertTrue(exported("chart.png", "Chart…").startsWith("\u0089PNG"));
    assertTrue(exported("chart.svg", "Chart…").contains("<svg"));
    assertTrue(exported("data.xlsx", "Chart's Data…").startsWith("PK"));
    assertTrue(exported("table.csv", "Comparison…").contains(",194642687,"));
  }

  @Test
  void moreCoresAreTriedComparedSweptAndReported() throws IOException {
    USER.select("Scenarios", "easy", '\0');
    USER.click("whatif.duplicate");
    USER.drag("platform.cores", 5, 5, 10);
    WINDOW.settle();
    assertEquals("Mean wait 42 min (−63%)", USER.text("whatif.result"));
    assertEquals("Cores: 100 → 120", USER.text("whatif.differences"));

    USER.menu("View", "Waiting");
    USER.click("page.Winners and Losers");
    assertEquals(
        "91", exported("winners.csv", "Chart's Data…").lines().toList().get(1).split(",")[0]);
    USER.clickChart("Winners and losers", 0.5, 0.3);
    assertTrue(USER.text("jobs.caption").contains("jobs in easy 2: User "));
    assertEquals(1, Set.copyOf(USER.column("jobs", "User")).size());

    USER.menu("View", "Schedule");
    USER.click("window.worst");
    assertEquals(
        Durations.WEEK, WINDOW.read(() -> WINDOW.service(Selection.class).window().length()));
    assertTrue(exported("week.pdf", "Chart…").startsWith("%PDF"));
    USER.click("window.all");

    USER.menu("Edit", "Undo");
    assertEquals(
        "Mean wait 1 h 54 min", USER.text("whatif.result"), "One undo takes back the whole drag");
    USER.menu("Edit", "Redo");
    assertEquals("120", USER.text("platform.cores"));

    USER.menu("Edit", "New Sweep");
    USER.click("sweep.add");
    USER.type("find.text", "platform.cores");
    USER.type("sweep.values.0", "100..140 step 20");
    USER.click("page.Table");
    assertEquals(List.of("100", "120", "140"), USER.column("sweep.table", "Cores"));
    assertEquals(
        List.of("1 h 54 min", "42 min"), USER.column("sweep.table", "Mean wait").subList(0, 2));
    USER.click("page.Lines");
    USER.clickChart("Sweep lines", 0.93, 0.5);
    assertEquals("easy 2, cores 140", USER.text("whatif.name"));

    WINDOW.chooseNext(folder.resolve("report.html"));
    USER.startMenu("Export", "Report…");
    USER.answer("OK");
    WINDOW.settle();
    assertTrue(Files.readString(folder.resolve("report.html")).contains("42 min (−63%)"));
  }
}
