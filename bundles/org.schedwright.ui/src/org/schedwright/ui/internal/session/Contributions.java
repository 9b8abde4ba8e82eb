package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.e4.core.commands.ECommandService;
import org.eclipse.e4.core.commands.EHandlerService;
import org.eclipse.e4.core.contexts.ContextInjectionFactory;
import org.eclipse.e4.core.contexts.EclipseContextFactory;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.services.contributions.IContributionFactory;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.commands.MCommand;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Menu;
import org.schedwright.ui.Menus;

/**
 * Makes the pieces of a view with their services injected, and finds what features' fragments have
 * tagged.
 */
public final class Contributions {
  private final IEclipseContext context;

  @Inject
  public Contributions(IEclipseContext context) {
    this.context = context;
  }

  private static IEclipseContext within(Composite parent) {
    IEclipseContext arguments = EclipseContextFactory.create();
    arguments.set(Composite.class, parent);
    return arguments;
  }

  public <T> T create(Class<T> type, Composite parent) {
    return ContextInjectionFactory.make(type, context, within(parent));
  }

  /** One for each part descriptor with the tag. */
  public List<Object> createAll(String tag, Composite parent) {
    return context.get(MApplication.class).getDescriptors().stream()
        .filter(descriptor -> descriptor.getTags().contains(tag))
        .map(
            descriptor ->
                context
                    .get(IContributionFactory.class)
                    .create(descriptor.getContributionURI(), context, within(parent)))
        .toList();
  }

  /** An item for each command with the tag. */
  public void fillMenu(Menu menu, String tag) {
    commands(tag).forEach((name, action) -> Menus.item(menu, name, action));
  }

  /** The commands with the tag that can run now, by name. */
  public Map<String, Runnable> commands(String tag) {
    Map<String, Runnable> actions = new LinkedHashMap<>();
    context.get(MApplication.class).getCommands().stream()
        .filter(command -> command.getTags().contains(tag))
        .forEach(
            command ->
                action(command).ifPresent(action -> actions.put(command.getCommandName(), action)));
    return actions;
  }

  /** Empty if the command cannot run now. */
  public Optional<Runnable> action(MCommand command) {
    EHandlerService handlers = context.get(EHandlerService.class);
    var call = context.get(ECommandService.class).createCommand(command.getElementId(), Map.of());
    return handlers.canExecute(call)
        ? Optional.of(() -> handlers.executeHandler(call))
        : Optional.empty();
  }
}
