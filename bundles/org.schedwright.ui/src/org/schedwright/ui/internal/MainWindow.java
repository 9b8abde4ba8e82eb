package org.schedwright.ui.internal;

import jakarta.inject.Inject;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.IWorkbench;
import org.eclipse.e4.ui.workbench.UIEvents;
import org.eclipse.e4.ui.workbench.modeling.IWindowCloseHandler;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.swt.dnd.DND;
import org.eclipse.swt.dnd.DropTarget;
import org.eclipse.swt.dnd.DropTargetAdapter;
import org.eclipse.swt.dnd.DropTargetEvent;
import org.eclipse.swt.dnd.FileTransfer;
import org.eclipse.swt.widgets.Shell;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.actions.FileActions;
import org.schedwright.ui.internal.actions.QuickAccess;
import org.schedwright.ui.internal.actions.Recovery;
import org.schedwright.ui.internal.help.Help;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Handlers;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.StudyDocument;

/**
 * The window itself: its title, its commands, and the files that are dropped on it or named at the
 * start.
 */
final class MainWindow {
  private final MApplication application;
  private final IEventBroker events;
  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final ShownResults shownResults;
  private final Recovery recovery;
  private final FileActions fileActions;
  private final Contributions contributions;

  @Inject
  MainWindow(
      MApplication application,
      IEventBroker events,
      Tasks tasks,
      Prompts prompts,
      StudyDocument document,
      ShownResults shownResults,
      Recovery recovery,
      FileActions fileActions,
      Contributions contributions) {
    this.application = application;
    this.events = events;
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    this.shownResults = shownResults;
    this.recovery = recovery;
    this.fileActions = fileActions;
    this.contributions = contributions;
  }

  void start(Layouts layouts, List<String> unusedPlugins) {
    MWindow window = application.getChildren().get(0);
    Runnable quit =
        () ->
            fileActions.unlessUnsaved(() -> application.getContext().get(IWorkbench.class).close());
    window
        .getContext()
        .set(
            IWindowCloseHandler.class,
            closing -> {
              tasks.post(quit);
              return false;
            });
    var shell = (Shell) window.getWidget();
    contributions.create(Commands.class, shell).bind(application, layouts, quit);
    Handlers handlers = application.getContext().get(Handlers.class);
    contributions.create(Help.class, shell).bind(handlers);
    handlers.bind("quickAccess", () -> true, contributions.create(QuickAccess.class, shell)::open);
    document.changed.listen(
        () -> {
          window.setLabel(title());
          layouts.follow();
        });
    shownResults.changed.listen(
        () -> events.post(UIEvents.REQUEST_ENABLEMENT_UPDATE_TOPIC, UIEvents.ALL_ELEMENT_ID));
    Tabs tabs = contributions.create(Tabs.class, shell);
    tabs.start();
    events.subscribe(
        UIEvents.ElementContainer.TOPIC_SELECTEDELEMENT,
        event ->
            tabs.selected(
                event.getProperty(UIEvents.EventTags.OLD_VALUE),
                event.getProperty(UIEvents.EventTags.NEW_VALUE)));
    acceptDrops(shell);
    layouts.follow();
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
      tasks.post(
          () -> prompts.report("Plug-ins", "Some plug-ins could not be loaded.", unusedPlugins));
    }
    recovery.offer(() -> fileActions.open(files));
  }

  private String title() {
    String name =
        document
            .file()
            .map(file -> String.valueOf(file.getFileName()))
            .orElse(document.study().getName());
    return document.isOpen()
        ? (document.isDirty() ? "*" : "") + name + " – " + Layouts.TITLE
        : Layouts.TITLE;
  }

  private void acceptDrops(Shell shell) {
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
              tasks.post(() -> fileActions.drop(Arrays.stream(paths).map(Path::of).toList()));
            }
          }
        });
  }
}
