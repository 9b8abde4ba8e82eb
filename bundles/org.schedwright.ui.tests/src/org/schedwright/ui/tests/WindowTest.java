package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.swt.widgets.Shell;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.schedwright.model.Preferences;
import org.schedwright.ui.driver.internal.DrivenWorkbench;
import org.schedwright.ui.driver.internal.User;

/** Starts the application once, and leaves it on its welcome page after each test. */
abstract class WindowTest {
  static final DrivenWorkbench WINDOW = start();
  static final User USER = new User(WINDOW);

  @TempDir Path folder;

  private static DrivenWorkbench start() {
    // Looking for findings would keep both cores busy after each log is opened.
    Preferences.set(Map.of(Preferences.FINDINGS.key(), "false"));
    BundleContext osgi = FrameworkUtil.getBundle(IApplicationContext.class).getBundleContext();
    return new DrivenWorkbench(
        osgi.getService(osgi.getServiceReference(IApplicationContext.class)));
  }

  /** On four cores the second job waits 99 s, and the third waits 108 s unless it is backfilled. */
  Path smallLog() throws IOException {
    return Files.writeString(
        folder.resolve("small.swf"),
        """
        ; MaxProcs: 4
        1 0 0 100 3 -1 -1 3 100 -1 1 1 1 -1 1 -1 -1 -1
        2 1 0 10 4 -1 -1 4 10 -1 1 2 1 -1 1 -1 -1 -1
        3 2 0 20 1 -1 -1 1 20 -1 1 3 1 -1 1 -1 -1 -1
        not a job
        """);
  }

  /** Without the differences from the baseline. */
  static List<String> meanWaits() {
    return USER.column("comparison", "Mean wait").stream()
        .map(cell -> cell.replaceFirst(" \\(.*", ""))
        .toList();
  }

  @AfterEach
  void closeStudy() {
    WINDOW.run(() -> Arrays.stream(WINDOW.shell().getShells()).forEach(Shell::close));
    if (!USER.title().equals("Schedwright")) {
      USER.menu("View", "Reset Layout");
      boolean dirty = USER.title().startsWith("*");
      USER.startMenu("File", "Close Study");
      if (dirty) {
        USER.answer("Don't Save");
      }
      WINDOW.settle();
    }
    assertEquals(List.of(), WINDOW.takeErrors(), "The workbench logged errors");
  }
}
