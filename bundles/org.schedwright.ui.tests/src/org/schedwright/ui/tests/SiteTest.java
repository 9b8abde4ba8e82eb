package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The policy and platform editors, and what explains a result. */
class SiteTest extends WindowTest {
  @Test
  void aFormulaAndAMaintenanceChangeTheResultAndExplainTheLongestWait() throws IOException {
    USER.open(smallLog());
    USER.popUp("study", "New Policy From", "fcfs");
    USER.popUp("editor:addStep", "Order by formula");
    USER.type("editor:policy.formula.priority", "-cors");
    assertTrue(USER.text("editor:policy.formula.priority.error").contains("no variable “cors”"));
    USER.type("editor:policy.formula.priority", "-cores");
    assertEquals("33 s", meanWaits().get(4), "The narrow job no longer waits behind the wide one");
    assertEquals(List.of("-4"), USER.column("preview", "Priority"));

    USER.click("editor:down");
    assertTrue(USER.text("editor:faults").contains("Move it up"));
    USER.menu("Edit", "Undo");

    USER.select("Platforms", "Machine, 4 cores", (char) 0);
    USER.popUp("editor:addPart", "Maintenance");
    USER.type("editor:platform.maintenance.from", "105");
    USER.type("editor:platform.maintenance.length", "1 h");
    USER.menu("View", "Tables", "Why");
    assertTrue(USER.text("why.summary").startsWith("The longest wait: Job 2"));
    assertEquals(List.of("Outage", "Resources"), USER.column("why.causes", "Cause"));
    assertEquals(List.of("1", "3"), USER.column("why.blockers", "Job"));
  }

  @Test
  void aSlurmConfBringsAPlatformAPolicyAndWhatItDoesNotModel() throws IOException {
    USER.open(smallLog());
    WINDOW.chooseNext(
        Files.writeString(folder.resolve("slurm.conf"), "NodeName=n[1-2] CPUs=2\nKillWait=5\n"));
    USER.startMenu("File", "Import Slurm Configuration…");
    assertEquals("• KillWait=5", USER.text("report"));
    USER.answer("OK");
    USER.menu("View", "Fidelity");
    assertEquals(List.of("the record", "slurm"), USER.column("fidelity", "Scenario"));
    assertTrue(USER.text("fidelity.statement").startsWith("It shows the direction"));

    USER.select("Scenarios", "slurm", (char) 0);
    USER.click("whatif.duplicate");
    USER.type("platform.cores", "8");
    USER.startMenu("Export", "Changes for Slurm…");
    assertTrue(USER.text("changes.text").contains("NodeName=n[1-4]"), USER.text("changes.text"));
    USER.answer("Close");
  }

  @Test
  void aPolicyIsWrittenAsTextDebuggedAndPublished() throws IOException {
    USER.open(smallLog());
    USER.popUp("study", "New Policy From", "fcfs");
    USER.click("page.Source");
    USER.type("editor:source", "order\ndispatch\nbackfil\n");
    assertTrue(USER.text("editor:source.status").startsWith("Line 3"));
    USER.type("editor:source", "order\ndispatch\nbackfill\n");
    assertEquals("33 s", meanWaits().get(4));

    USER.menu("View", "Debugger");
    assertTrue(USER.text("debugger.caption").contains("Job 2, in place 1: no room"));
    USER.click("debugger.next");
    assertEquals(
        "Started by “Backfill”, ahead of 1 job", USER.column("debugger.queue", "Decision").get(1));
    USER.click("debugger.back");
    assertEquals(List.of("2"), USER.column("debugger.queue", "Job"));

    USER.menu("View", "Compare");
    USER.click("compare.repeat");
    WINDOW.chooseNext(folder.resolve("figure.svg"));
    USER.startMenu("Export", "Chart…");
    USER.choose("figure.size", "one column");
    USER.answer("Save…");
    WINDOW.settle();
    assertTrue(Files.readString(folder.resolve("figure.svg")).contains("width=\"241pt\""));
  }
}
