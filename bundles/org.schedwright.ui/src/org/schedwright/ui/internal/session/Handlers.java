package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.e4.core.commands.EHandlerService;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.di.annotations.CanExecute;
import org.eclipse.e4.core.di.annotations.Execute;

/** Gives commands of the application model their actions. */
public final class Handlers {
  public static final String PREFIX = "org.schedwright.ui.command.";

  /** What e4 calls. */
  private record Handler(BooleanSupplier enabled, Runnable action) {
    @CanExecute
    boolean canExecute() {
      return enabled.getAsBoolean();
    }

    @Execute
    void execute() {
      action.run();
    }
  }

  private final IEclipseContext context;
  private final StudyDocument document;

  @Inject
  public Handlers(IEclipseContext context, StudyDocument document) {
    this.context = context;
    this.document = document;
  }

  public void bind(String name, BooleanSupplier enabled, Runnable action) {
    context.get(EHandlerService.class).activateHandler(PREFIX + name, new Handler(enabled, action));
  }

  public void whenOpen(String name, Runnable action) {
    bind(name, document::isOpen, action);
  }

  /** Enabled while there is a subject. */
  public <T> void with(String name, Supplier<Optional<T>> subject, Consumer<T> action) {
    bind(name, () -> subject.get().isPresent(), () -> subject.get().ifPresent(action));
  }
}
