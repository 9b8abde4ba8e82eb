package org.schedwright.ui.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.e4.core.contexts.ContextInjectionFactory;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.workbench.UIEvents;
import org.eclipse.e4.ui.workbench.lifecycle.PostContextCreate;
import org.eclipse.e4.ui.workbench.lifecycle.PreSave;
import org.eclipse.e4.ui.workbench.lifecycle.ProcessAdditions;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.wiring.BundleWiring;
import org.schedwright.model.internal.DropIns;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Workbench;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.actions.FileActions;
import org.schedwright.ui.internal.actions.Imports;
import org.schedwright.ui.internal.actions.NameEdits;
import org.schedwright.ui.internal.actions.QuestionActions;
import org.schedwright.ui.internal.actions.RecentFiles;
import org.schedwright.ui.internal.actions.Recovery;
import org.schedwright.ui.internal.actions.SettingFinder;
import org.schedwright.ui.internal.actions.SiteImports;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.session.Asking;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Handlers;
import org.schedwright.ui.internal.session.Learning;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Repeating;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.session.Standing;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.session.Workspace;

/** Starts the services, and ties them to the window once that is up. */
public final class LifeCycle {
  private final List<String> unusedPlugins = new ArrayList<>();

  /** Each may use those before it, and hears of a change before those after it. */
  private static final List<Class<?>> SERVICES =
      List.of(
          Tasks.class,
          StudyDocument.class,
          Prompts.class,
          Views.class,
          Contributions.class,
          Handlers.class,
          Selection.class,
          Simulations.class,
          Logs.class,
          ShownResults.class,
          Repeating.class,
          Learning.class,
          Standing.class,
          Asking.class,
          RecentFiles.class,
          Recovery.class,
          StudyActions.class,
          QuestionActions.class,
          SettingFinder.class,
          NameEdits.class,
          Imports.class,
          SiteImports.class,
          FileActions.class,
          Exports.class);

  @PostContextCreate
  void createServices(IEclipseContext context) {
    Path workspace = Platform.getLocation().toPath();
    Plugins plugins =
        DropIns.addTo(findPlugins(), LifeCycle.class.getClassLoader(), unusedPlugins::add);
    Layouts.dropIfOutdated(workspace, plugins);
    context.set(Plugins.class, plugins);
    context.set(Workspace.class, new Workspace(workspace));
    context.set(Workbench.class, new OpenWorkbench(context));
    SERVICES.forEach(
        type -> context.set(type.getName(), ContextInjectionFactory.make(type, context)));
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
  void prepare(IEclipseContext context, IEventBroker events) {
    Layouts layouts = ContextInjectionFactory.make(Layouts.class, context);
    events.subscribe(
        UIEvents.UILifeCycle.APP_STARTUP_COMPLETE,
        event ->
            ContextInjectionFactory.make(MainWindow.class, context).start(layouts, unusedPlugins));
  }

  @PreSave
  void stop(Recovery recovery) {
    recovery.close();
    Job.getJobManager().cancel(null);
  }
}
