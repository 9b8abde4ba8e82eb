package org.schedwright.ui.internal.session;

import static java.util.Objects.requireNonNullElse;

import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.common.command.BasicCommandStack;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.edit.command.ChangeCommand;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.ui.Edits;

/**
 * The open study. Every edit is a command, so undo, the dirty mark and new results follow from one
 * signal.
 */
public final class StudyDocument implements Edits {
  public final Signal changed = new Signal();

  /** Fires before another study takes this one's place. */
  public final Signal closing = new Signal();

  /** Fires once it has. */
  public final Signal opened = new Signal();

  /** Fires when the logs are to be read again. */
  public final Signal reloaded = new Signal();

  private Engine engine;

  private final BasicCommandStack commands = new BasicCommandStack();
  private Study study = StudyFactory.eINSTANCE.createStudy();
  private Optional<Path> file = Optional.empty();

  /** The last command that the file holds. */
  private Object saved = study;

  private Optional<Object> gesture = Optional.empty();

  @Inject
  public StudyDocument(Plugins plugins) {
    engine = new Engine(plugins);
  }

  /** Each study has its own, so that the logs of the one before are freed. */
  public Engine engine() {
    return engine;
  }

  public Plugins plugins() {
    return engine.plugins();
  }

  public void reload() {
    engine = new Engine(plugins());
    reloaded.fire();
  }

  public Study study() {
    return study;
  }

  /** The study through its public interface. Only an {@link #edit} may change it. */
  public OpenStudy open() {
    return new OpenStudy(engine, study, List.of());
  }

  /** For work on another thread. */
  public OpenStudy copy() {
    return new OpenStudy(engine, EcoreUtil.copy(study), List.of());
  }

  public Optional<Path> file() {
    return file;
  }

  public boolean isOpen() {
    return !study.getWorkloads().isEmpty();
  }

  public boolean isDirty() {
    return revision() != saved;
  }

  /** Stands for the study's present state. Undo returns to an earlier one. */
  public Object revision() {
    return requireNonNullElse(commands.getUndoCommand(), study);
  }

  /** A recovered study is dirty from the start. */
  public void replace(Engine fresh, Study next, Optional<Path> from, boolean dirty) {
    engine = fresh;
    closing.fire();
    commands.flush();
    study = next;
    file = from;
    saved = dirty ? new Object() : next;
    gesture = Optional.empty();
    changed.fire();
    opened.fire();
  }

  public void markSaved(Object revision, Path to) {
    saved = revision;
    file = Optional.of(to);
    gesture = Optional.empty();
    changed.fire();
  }

  /**
   * An edit that the program makes by itself, and would make again. It leaves a saved study saved.
   */
  void amend(String label, Runnable change) {
    boolean clean = !isDirty();
    edit(label, change);
    if (clean) {
      saved = revision();
      changed.fire();
    }
  }

  @Override
  public void edit(String label, Object partOf, Runnable change) {
    if (gesture.filter(partOf::equals).isPresent()) {
      commands.undo();
    }
    var command =
        new ChangeCommand(study) {
          @Override
          protected void doExecute() {
            change.run();
          }
        };
    command.setLabel(label);
    commands.execute(command);
    gesture = Optional.of(partOf);
    changed.fire();
  }

  public Optional<String> undoLabel() {
    return commands.canUndo()
        ? Optional.of(commands.getUndoCommand().getLabel())
        : Optional.empty();
  }

  public Optional<String> redoLabel() {
    return commands.canRedo()
        ? Optional.of(commands.getRedoCommand().getLabel())
        : Optional.empty();
  }

  public void undo() {
    travel(commands::undo);
  }

  public void redo() {
    travel(commands::redo);
  }

  private void travel(Runnable step) {
    step.run();
    gesture = Optional.empty();
    changed.fire();
  }

  /** False for a part that was deleted or belongs to another study. */
  public boolean contains(EObject part) {
    return EcoreUtil.isAncestor(study, part);
  }
}
