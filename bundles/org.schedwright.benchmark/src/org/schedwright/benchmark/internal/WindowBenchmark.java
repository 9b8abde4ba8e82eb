package org.schedwright.benchmark.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.eclipse.equinox.app.IApplication;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.swt.SWT;
import org.schedwright.ui.driver.internal.DrivenWorkbench;
import org.schedwright.ui.driver.internal.User;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.session.StudyDocument;

/**
 * The real window on SDSC-BLUE: from slider to charts, pauses and memory. Then the Gantt chart on
 * RICC.
 */
@NonNullByDefault({})
public final class WindowBenchmark implements IApplication {
  private static final int WARM_UP_EDITS = 20;
  private static final int EDITS = 200;
  private static final int ZOOMS = 20;
  private static final double PAUSE_LIMIT = 100;

  private DrivenWorkbench window;
  private User user;

  @Override
  public Object start(IApplicationContext launch) throws IOException, ReflectiveOperationException {
    var baseline =
        new Baseline(
            Path.of(System.getProperty("benchmark.shared")),
            Path.of(System.getProperty("benchmark.scratch")));
    double easy = baseline.unit();
    window = new DrivenWorkbench(launch);
    user = new User(window);
    var pauses = new PauseMeter(window.display());
    user.open(baseline.log(SimulatorBenchmark.BLUE));
    user.click("whatif.duplicate");
    Baseline.print("Longest UI pause, opening the log", pauses.take(), PAUSE_LIMIT, "ms", "1.5");
    edits(easy, pauses);
    user.startMenu("File", "Close Study");
    user.answer("Don't Save");
    gantt(baseline.log("RICC-2010-2"), easy, pauses);
    // The window's thread would keep the process alive.
    Runtime.getRuntime().halt(window.takeErrors().isEmpty() ? 0 : 1);
    return EXIT_OK;
  }

  private void edits(double easy, PauseMeter pauses) {
    // A new machine size each time, so that no result comes from the cache.
    IntStream.range(0, WARM_UP_EDITS).forEach(edit -> edit(1));
    double before = heap();
    pauses.take();
    double[] times =
        IntStream.range(0, EDITS)
            .mapToDouble(edit -> edit(edit % 20 == 0 ? -19 : 1))
            .sorted()
            .toArray();
    double pause = pauses.take();
    Baseline.print("Slider to repainted charts, median", times[EDITS / 2], easy, "ms", "10");
    Baseline.print(
        "Slider to repainted charts, 95th percentile", times[EDITS * 95 / 100], easy, "ms", "10");
    Baseline.print("Longest UI pause in 200 edits", pause, PAUSE_LIMIT, "ms", "1");
    Baseline.print("Live heap after 200 edits, against before", heap(), before, "MiB", "1");
  }

  private double edit(int steps) {
    return timed(() -> user.drag("platform.cores", steps));
  }

  private double timed(Runnable action) {
    long before = System.nanoTime();
    action.run();
    window.await(
        "new charts",
        () ->
            window
                    .service(ShownResults.class)
                    .latest()
                    .filter(
                        results ->
                            results.window().equals(window.service(Selection.class).window()))
                    .isPresent()
                && window.service(Simulations.class).running().isEmpty()
                && window.chartsAreCurrent());
    return (System.nanoTime() - before) / 1e6;
  }

  private void gantt(Path log, double easy, PauseMeter pauses) {
    window.chooseNext(log);
    user.startMenu("File", "Open Log or Study…");
    window.await("the log", () -> window.service(StudyDocument.class).isOpen());
    // Conservative backfilling takes many minutes on this log's queue.
    user.select("Scenarios", "conservative", ' ');
    user.select("Scenarios", "easy", '\0');
    user.menu("View", "Schedule");
    pauses.take();
    double[] times =
        IntStream.range(0, ZOOMS)
            .mapToDouble(
                zoom ->
                    timed(
                        () ->
                            user.point(
                                "Schedule",
                                SWT.MouseVerticalWheel,
                                0.6,
                                0.5,
                                zoom < ZOOMS / 2 ? 3 : -3)))
            .sorted()
            .toArray();
    Baseline.print("Gantt zoom step on RICC, median", times[ZOOMS / 2], easy, "ms", "none");
    Baseline.print("Longest UI pause while zooming", pauses.take(), PAUSE_LIMIT, "ms", "1");
  }

  private double heap() {
    window.settle();
    System.gc();
    return (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory())
        / (double) (1 << 20);
  }

  @Override
  public void stop() {
    // It runs to its end.
  }
}
