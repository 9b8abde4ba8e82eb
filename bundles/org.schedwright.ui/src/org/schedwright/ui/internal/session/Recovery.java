package org.schedwright.ui.internal.session;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.AtomicFiles;
import org.schedwright.model.internal.Failures;
import org.schedwright.model.internal.StudyFiles;
import org.schedwright.model.internal.study.Study;
import org.schedwright.study.internal.Engine;

/** Keeps a copy of unsaved work, and offers it back if its process is gone. */
public final class Recovery {
  private static final int DELAY_MILLIS = 500;
  private static final String ORIGIN = ".origin";

  private record Draft(Path copy, Study study, Optional<Path> origin) {}

  private final Session session;
  private final Path folder;
  private final Path own;
  private final LatestTask task;
  private boolean due;
  private boolean closed;

  Recovery(Session session, Path folder) {
    this.session = session;
    this.folder = folder;
    own = folder.resolve(nameOf(ProcessHandle.current()));
    task = new LatestTask(session.tasks);
  }

  /** Process ids are reused, so the start time is part of the name. */
  private static String nameOf(ProcessHandle process) {
    return process.pid()
        + "-"
        + process.info().startInstant().map(Instant::getEpochSecond).orElse(0L)
        + StudyFiles.EXTENSION;
  }

  void follow() {
    if (!due) {
      due = true;
      session.tasks.later(DELAY_MILLIS, this::keep);
    }
  }

  private void keep() {
    due = false;
    Optional<Study> copy =
        session.document.isDirty()
            ? Optional.of(EcoreUtil.copy(session.document.study()))
            : Optional.empty();
    String origin = session.document.file().map(Path::toString).orElse("");
    task.run(
        "",
        progress -> write(copy, origin),
        written -> {},
        failure -> {
          if (!(failure instanceof CancellationException)) {
            session.prompts.tell("No recovery copy is being kept. " + Failures.explain(failure));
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
    session.tasks.<Optional<Draft>>run(
        "",
        progress -> find(),
        found -> {
          if (found.isEmpty() || !ask(found.get())) {
            otherwise.run();
          }
        },
        failure -> {
          session.prompts.fail("Cannot Recover Unsaved Work", failure);
          otherwise.run();
        });
  }

  private boolean ask(Draft draft) {
    int answer =
        session.prompts.ask(
            "Recover Unsaved Work",
            "Schedwright did not close properly, and \""
                + draft.study.getName()
                + "\" had unsaved changes.",
            "Recover",
            "Discard",
            "Not Now");
    if (answer == 0) {
      session.show(new Engine(session.plugins()), draft.study, draft.origin, true);
    }
    if (answer == 0 || answer == 1) {
      // Our own copy is written before the old one goes.
      Optional<Study> kept =
          answer == 0 ? Optional.of(EcoreUtil.copy(draft.study)) : Optional.empty();
      session.tasks.run(
          "",
          progress -> {
            write(kept, draft.origin.map(Path::toString).orElse(""));
            delete(draft.copy);
            return draft;
          },
          done -> {},
          failure -> session.prompts.fail("Recover Unsaved Work", failure));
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
