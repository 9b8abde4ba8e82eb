package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.study.Study;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.Workspace;

/** Keeps a copy of unsaved work, and offers it back if its process is gone. */
public final class Recovery {
  private static final int DELAY_MILLIS = 500;
  private static final String ORIGIN = ".origin";

  private record Draft(Path copy, Study study, Optional<Path> origin) {}

  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Path folder;
  private final Path own;
  private final LatestTask task;
  private boolean due;
  private boolean closed;

  @Inject
  public Recovery(Tasks tasks, Prompts prompts, StudyDocument document, Workspace workspace) {
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    folder = workspace.folder().resolve("recovery");
    document.changed.listen(this::follow);
    own = folder.resolve(nameOf(ProcessHandle.current()));
    task = new LatestTask(tasks);
  }

  /** Process ids are reused, so the start time is part of the name. */
  private static String nameOf(ProcessHandle process) {
    return process.pid()
        + "-"
        + process.info().startInstant().map(Instant::getEpochSecond).orElse(0L)
        + StudyFiles.EXTENSION;
  }

  private void follow() {
    if (!due) {
      due = true;
      tasks.later(DELAY_MILLIS, this::keep);
    }
  }

  private void keep() {
    due = false;
    Optional<Study> copy =
        document.isDirty() ? Optional.of(EcoreUtil.copy(document.study())) : Optional.empty();
    String origin = document.file().map(Path::toString).orElse("");
    task.run(
        "",
        progress -> write(copy, origin),
        written -> {},
        failure -> {
          if (!(failure instanceof CancellationException)) {
            prompts.tell("No recovery copy is being kept. " + InputException.explain(failure));
          }
        });
  }

  private synchronized boolean write(Optional<Study> study, String origin) {
    if (study.isEmpty() || closed) {
      delete(own);
      return false;
    }
    AtomicFiles.createFolder(folder);
    AtomicFiles.write(originOf(own), out -> out.write(origin.getBytes(StandardCharsets.UTF_8)));
    StudyFiles.write(study.get(), own);
    return true;
  }

  /** At an orderly exit, when the user has saved or given up their edits. */
  public synchronized void close() {
    closed = true;
    delete(own);
  }

  private static Path originOf(Path copy) {
    return copy.resolveSibling(copy.getFileName() + ORIGIN);
  }

  private static void delete(Path copy) {
    try {
      Files.deleteIfExists(copy);
      Files.deleteIfExists(originOf(copy));
    } catch (IOException e) {
      throw InputException.of("delete", copy, e);
    }
  }

  /** Offers one abandoned copy. Unless it is taken, {@code otherwise} runs. */
  public void offer(Runnable otherwise) {
    tasks.<Optional<Draft>>run(
        "",
        progress -> find(),
        found -> {
          if (found.isEmpty() || !ask(found.get())) {
            otherwise.run();
          }
        },
        failure -> {
          prompts.fail("Cannot Recover Unsaved Work", failure);
          otherwise.run();
        });
  }

  private boolean ask(Draft draft) {
    int answer =
        prompts.ask(
            "Recover Unsaved Work",
            "Schedwright did not close properly, and \""
                + draft.study.getName()
                + "\" had unsaved changes.",
            "Recover",
            "Discard",
            "Not Now");
    if (answer == 0) {
      document.replace(new Engine(document.plugins()), draft.study, draft.origin, true);
    }
    if (answer == 0 || answer == 1) {
      // Our own copy is written before the old one goes.
      Optional<Study> kept =
          answer == 0 ? Optional.of(EcoreUtil.copy(draft.study)) : Optional.empty();
      tasks.run(
          "",
          progress -> {
            write(kept, draft.origin.map(Path::toString).orElse(""));
            delete(draft.copy);
            return draft;
          },
          done -> {},
          failure -> prompts.fail("Recover Unsaved Work", failure));
    }
    return answer == 0;
  }

  private Optional<Draft> find() {
    if (Files.notExists(folder)) {
      return Optional.empty();
    }
    try (Stream<Path> files = Files.list(folder)) {
      Optional<Path> copy =
          files.filter(StudyFiles::isStudy).filter(Recovery::isAbandoned).findFirst();
      if (copy.isEmpty()) {
        return Optional.empty();
      }
      String origin =
          Files.exists(originOf(copy.get())) ? Files.readString(originOf(copy.get())) : "";
      return Optional.of(
          new Draft(
              copy.get(),
              StudyFiles.read(copy.get()),
              origin.isEmpty() ? Optional.empty() : Optional.of(Path.of(origin))));
    } catch (IOException e) {
      throw InputException.of("read", folder, e);
    }
  }

  private static boolean isAbandoned(Path copy) {
    String name = copy.getFileName().toString();
    return name.matches("\\d{1,18}-.*")
        && ProcessHandle.of(Long.parseLong(name.substring(0, name.indexOf('-'))))
            .filter(process -> nameOf(process).equals(name))
            .isEmpty();
  }
}
