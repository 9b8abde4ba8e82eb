package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Scale;
import org.eclipse.swt.widgets.Table;
import org.junit.jupiter.api.Test;
import org.schedwright.model.Span;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;

class EditingTest extends WindowTest {
  @Test
  void aResultFromBeforeAnEditIsNeverShownAsCurrent() throws IOException {
    USER.open(smallLog());
    USER.menu("View", "Utilisation");
    assertEquals(List.of("0 s", "1 min 9 s", "33 s", "33 s"), meanWaits());
    Object fcfs =
        WINDOW.read(() -> WINDOW.service(ShownResults.class).latest().orElseThrow().get(1));
    // Within one turn of the UI thread, so that no new result can have arrived.
    WINDOW.run(
        () -> {
          Scale slider = (Scale) Ui.find(WINDOW.shell(), "platform.cores.slider").orElseThrow();
          slider.setSelection(slider.getMaximum());
          slider.notifyListeners(SWT.Selection, new Event());
          assertEquals(
              "simulating…",
              ((Table) Ui.find(WINDOW.shell(), "comparison").orElseThrow()).getItem(2).getText(1));
          assertFalse(WINDOW.chartsAreCurrent());
        });
    WINDOW.settle();
    assertEquals(List.of("0 s", "1 min 9 s", "0 s", "33 s"), meanWaits());
    assertTrue(
        fcfs == WINDOW.read(() -> WINDOW.service(ShownResults.class).latest().orElseThrow().get(1)),
        "Only the edited scenario ran again");
  }

  @Test
  void everyEditCanBeUndoneAndTheDirtyMarkFollows() throws IOException {
    USER.open(smallLog());
    USER.select("Scenarios", "fcfs", ' ');
    USER.select("Scenarios", "conservative", SWT.DEL);
    assertEquals(List.of("as recorded (baseline)", "easy"), USER.column("comparison", "Scenario"));
    assertTrue(USER.title().startsWith("*"));
    USER.startMenu("File", "Close Study");
    USER.answer("Cancel");
    USER.menu("Edit", "Undo");
    USER.menu("Edit", "Undo");
    assertEquals(List.of("0 s", "1 min 9 s", "33 s", "33 s"), meanWaits());
    assertEquals("small – Schedwright", USER.title());
  }

  @Test
  void anInvalidValueIsExplainedAndChangesNothing() throws IOException {
    USER.open(smallLog());
    USER.type("platform.cores", "many");
    assertTrue(USER.text("platform.cores.error").contains("not a number"));
    assertEquals("small – Schedwright", USER.title());
  }

  @Test
  void aPinnedSettingAndATransformDriveTheResults() throws IOException {
    USER.open(smallLog());
    USER.click("whatif.pin");
    USER.type("find.text", "scale run times");
    USER.type("workload.runtimes.factor", "2");
    assertEquals("1 min 6 s", meanWaits().get(2), "199 s over three jobs");
    USER.menu("View", "Editor");
    USER.popUp("editor:add", "Filter");
    USER.type("editor:workload.filter.user", "2, 3");
    // The third job waits for the second: 9 s, or 19 s where run times are doubled.
    assertEquals(List.of("0 s", "4.5 s", "9.5 s", "4.5 s"), meanWaits());
  }

  @Test
  void theFilterSortAndSelectionReachEveryView() throws IOException {
    USER.open(smallLog());
    USER.menu("View", "Tables", "Jobs");
    USER.sort("jobs", "Cores");
    assertEquals(List.of("2", "1", "3"), USER.column("jobs", "Job"));
    USER.type("filter", "cores>=3");
    assertEquals(List.of("2", "1"), USER.column("jobs", "Job"));
    USER.menu("View", "Schedule");
    USER.clickChart("Schedule", 0.4, 0.8);
    assertEquals("Job 1 in easy", USER.text("details.heading"));
    USER.type("filter", "colour=red");
    assertTrue(USER.text("status").contains("no column \"colour\""));
  }

  @Test
  void theWheelZoomsAndADragPansTheSharedWindow() {
    USER.click("welcome.Five policies on one cluster");
    USER.menu("View", "Utilisation");
    USER.point("Queue length", SWT.MouseVerticalWheel, 0.5, 0.5, 6);
    WINDOW.settle();
    Span zoomed =
        WINDOW.read(() -> WINDOW.service(ShownResults.class).latest().orElseThrow().window());
    long whole =
        WINDOW.read(
            () -> WINDOW.service(ShownResults.class).latest().orElseThrow().extent().length());
    assertEquals(whole / (1.4 * 1.4), zoomed.length(), 1);
    USER.point("Cores in use", SWT.MouseDown, 0.6, 0.5, 1);
    USER.point("Cores in use", SWT.MouseMove, 0.5, 0.5, 0);
    USER.point("Cores in use", SWT.MouseUp, 0.5, 0.5, 1);
    Span panned = WINDOW.read(() -> WINDOW.service(Selection.class).window());
    assertTrue(panned.from() > zoomed.from());
    assertEquals(zoomed.length(), panned.length());
  }
}
