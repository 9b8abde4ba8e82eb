package org.schedwright.ui.internal;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.IWorkbench;
import org.eclipse.e4.ui.workbench.UIEvents;
import org.eclipse.e4.ui.workbench.lifecycle.PostContextCreate;
import org.eclipse.e4.ui.workbench.lifecycle.PreSave;
import org.eclipse.e4.ui.workbench.lifecycle.ProcessAdditions;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.e4.ui.workbench.modeling.IWindowCloseHandler;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.swt.dnd.DND;
import org.eclipse.swt.dnd.DropTarget;
import org.eclipse.swt.dnd.DropTargetAdapter;
import org.eclipse.swt.dnd.DropTargetEvent;
import org.eclipse.swt.dnd.FileTransfer;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;
import org.schedwright.model.internal.DropIns;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.session.StudyDocument;

/** Starts the session, and ties it to the window once that is up. */
public final class LifeCycle {
  private final List<String> unusedPlugins = new ArrayList<>();

  @PostContextCreate
  void createSession(IEclipseContext context) {
    Path workspace = Platform.getLocation().toPath();
    Layouts.dropIfOutdated(workspace);
    Plugins plugins =
        DropIns.addTo(findPlugins(), LifeCycle.class.getClassLoader(), unusedPlugins::add);
    context.set(Session.class, new Session(Display.getCurrent(), plugins, workspace));
  }

  /** Each bundle's services file names its plug-ins, just as on the command line's class path. */
  private static Plugins findPlugins() {
    Bundle[] bundles = FrameworkUtil.getBundle(Platform.class).getBundleContext().getBundles();
    return Plugins.load(
        Arrays.stream(bundles)
            .filter(
                bundle -> bundle.getEntry("META-INF/services/" + Plugin.class.getName()) != null)
            .sorted(Comparator.comparing(Bundle::getSymbolicName))
            .map(bundle -> bundle.adapt(BundleWiring.class))
            .filter(Objects::nonNull)
            .map(BundleWiring::getClassLoader)
            .toList());
  }

  @ProcessAdditions
  void prepare(
      MApplication application, EModelService models, IEventBroker events, Session session) {
    var layouts = new Layouts(application, models, session);
    events.subscribe(
        UIEvents.UILifeCycle.APP_STARTUP_COMPLETE,
        event -> start(application, layouts, events, session));
  }

  private void start(
      MApplication application, Layouts layouts, IEventBroker events, Session session) {
    MWindow window = application.getChildren().get(0);
    Runnable quit =
        () ->
            session.files.unlessUnsaved(
                () -> application.getContext().get(IWorkbench.class).close());
    window
        .getContext()
        .set(
            IWindowCloseHandler.class,
            closing -> {
              session.tasks.post(quit);
              return false;
            });
    Commands.bind(application.getContext(), session, layouts, quit);
    session.setRevealer(layouts::reveal);
    session.document.changed.listen(
        () -> {
          window.setLabel(title(session.document));
          layouts.follow();
        });
    session.scenes.changed.listen(
        () -> events.post(UIEvents.REQUEST_ENABLEMENT_UPDATE_TOPIC, UIEvents.ALL_ELEMENT_ID));
    acceptDrops((Shell) window.getWidget(), session);
    // The launcher passes the files in a property, apart from Eclipse's own arguments: a line each,
    // or on Windows between bars.
    List<Path> files =
        Stream.of(
                System.getProperty("schedwright.open", "")
                    .split(File.separatorChar == '/' ? "\n" : "\\|"))
            .filter(path -> !path.isEmpty())
            .map(Path::of)
            .toList();
    if (!unusedPlugins.isEmpty()) {
      session.tasks.post(
          () ->
              session.prompts.report(
                  "Plug-ins", "Some plug-ins could not be loaded.", unusedPlugins));
    }
    session.recovery.offer(() -> session.files.open(files));
  }

  private static String title(StudyDocument document) {
    String name =
        document
            .file()
            .map(file -> String.valueOf(file.getFileName()))
            .orElse(document.study().getName());
    return document.isOpen()
        ? (document.isDirty() ? "*" : "") + name + " – " + Layouts.TITLE
        : Layouts.TITLE;
  }

  private static void acceptDrops(Shell shell, Session session) {
    var target = new DropTarget(shell, DND.DROP_COPY | DND.DROP_DEFAULT);
    target.setTransfer(FileTransfer.getInstance());
    target.addDropListener(
        new DropTargetAdapter() {
          @Override
          @NonNullByDefault({})
          public void dragEnter(DropTargetEvent event) {
            event.detail = DND.DROP_COPY;
          }

          @Override
          @NonNullByDefault({})
          public void drop(DropTargetEvent event) {
            if (event.data instanceof String[] paths) {
              session.tasks.post(
                  () -> session.files.open(Arrays.stream(paths).map(Path::of).toList()));
            }
          }
        });
  }

  @PreSave
  void stop(Session session) {
    session.recovery.close();
    Job.getJobManager().cancel(null);
  }
}
