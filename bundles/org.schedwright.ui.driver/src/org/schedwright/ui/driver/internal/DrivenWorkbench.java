package org.schedwright.ui.driver.internal;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.e4.ui.internal.workbench.swt.E4Application;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.equinox.app.IApplicationContext;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.FileChooser;
import org.schedwright.ui.internal.session.Prompts;

/** Runs the e4 application on its own thread, and finds its widgets by name. */
public final class DrivenWorkbench {
  private static final long TIMEOUT_SECONDS = Long.getLong("schedwright.patience", 90);

  private final FutureTask<Object> application;
  private final Thread uiThread;
  private final List<IStatus> errors = new CopyOnWriteArrayList<>();
  private final Queue<Path> files = new ConcurrentLinkedQueue<>();

  /** Returns when the welcome page is up. */
  public DrivenWorkbench(IApplicationContext launch) {
    Platform.addLogListener(
        (status, plugin) ->
            Stream.of(status).filter(logged -> logged.matches(IStatus.ERROR)).forEach(errors::add));
    application = new FutureTask<>(() -> new E4Application().start(launch));
    uiThread = new Thread(application, "e4-ui");
    uiThread.setDaemon(true);
    uiThread.start();
    poll("a display", () -> Display.findDisplay(uiThread) != null);
    find(Button.class, "welcome.open");
    run(() -> service(Prompts.class).setChooser(new ScriptedChooser()));
    settle();
  }

  private final class ScriptedChooser implements FileChooser {
    @Override
    public List<Path> open(String title, boolean several) {
      return List.of(files.remove());
    }

    @Override
    public Optional<Path> save(String title, String suggestedName, List<String> extensions) {
      return Optional.of(files.remove());
    }

    @Override
    public Optional<Path> folder(String title) {
      return Optional.of(files.remove());
    }
  }

  /** Gives the answer to the next file dialog. */
  public void chooseNext(Path file) {
    files.clear();
    files.add(file);
  }

  /** The errors logged since the last call. */
  public List<IStatus> takeErrors() {
    List<IStatus> taken = List.copyOf(errors);
    errors.removeAll(taken);
    return taken;
  }

  public Display display() {
    return Display.findDisplay(uiThread);
  }

  /** Evaluates on the UI thread. */
  public <T> T read(Supplier<T> query) {
    return display().syncCall(query::get);
  }

  public void run(Runnable action) {
    display().syncExec(action);
  }

  /** On the UI thread. */
  public Shell shell() {
    return Arrays.stream(display().getShells())
        .filter(shell -> shell.getMenuBar() != null)
        .findFirst()
        .orElseThrow();
  }

  /** On the UI thread. */
  public <T> T service(Class<T> type) {
    return ((MWindow) shell().getData("modelElement")).getContext().get(type);
  }

  /** Waits for a condition, which is tested on the UI thread. */
  public void await(String what, BooleanSupplier condition) {
    poll(what, () -> read(condition::getAsBoolean));
  }

  private void poll(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
    while (!condition.getAsBoolean()) {
      if (application.isDone() || System.nanoTime() > deadline) {
        throw new IllegalStateException("Waited in vain for " + what + ". Logged: " + errors);
      }
      LockSupport.parkNanos(20_000_000);
    }
  }

  /** Waits until no work is left and the charts in sight have been painted. */
  public void settle() {
    for (int round = 0; round < 3; round++) {
      await("the work to end", () -> service(Tasks.class).isIdle() && chartsAreCurrent());
    }
  }

  /** On the UI thread. */
  public boolean chartsAreCurrent() {
    return visible(Canvas.class)
        .filter(canvas -> Ui.nameOf(canvas).startsWith("chart."))
        .allMatch(canvas -> Boolean.TRUE.equals(canvas.getData("org.schedwright.upToDate")));
  }

  /** Waits for a visible widget of that name. */
  public <W extends Widget> W find(Class<W> type, String name) {
    return find(type, name, widget -> Ui.nameOf(widget).equals(name));
  }

  public <W extends Widget> W find(Class<W> type, String what, Predicate<W> test) {
    await(what, () -> visible(type).anyMatch(test));
    return read(() -> visible(type).filter(test).findFirst().orElseThrow());
  }

  private <W extends Widget> Stream<W> visible(Class<W> type) {
    return Arrays.stream(display().getShells())
        .flatMap(DrivenWorkbench::tree)
        .filter(type::isInstance)
        .map(type::cast);
  }

  private static Stream<Widget> tree(Control root) {
    if (!root.isVisible()) {
      return Stream.empty();
    }
    Stream<Widget> tools = root instanceof ToolBar bar ? Stream.of(bar.getItems()) : Stream.empty();
    Stream<Widget> children =
        root instanceof Composite parent
            ? Arrays.stream(parent.getChildren()).flatMap(DrivenWorkbench::tree)
            : Stream.empty();
    return Stream.concat(Stream.of(root), Stream.concat(tools, children));
  }
}
