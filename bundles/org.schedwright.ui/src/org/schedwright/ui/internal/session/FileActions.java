package org.schedwright.ui.internal.session;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.export.internal.FileNames;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.StudyFiles;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.StudyFactory;
import org.schedwright.model.internal.study.Workload;
import org.schedwright.study.internal.Engine;
import org.schedwright.study.internal.Example;
import org.schedwright.study.internal.Studies;
import org.schedwright.traces.internal.LogSource;

/** Opening, saving and closing, with a question before unsaved work is lost. */
public final class FileActions {
  private record Opened(Study study, Optional<Path> file) {}

  private final Session session;
  private Optional<Job> opening = Optional.empty();

  FileActions(Session session) {
    this.session = session;
  }

  public void open() {
    open(session.prompts.chooser().open("Open a Log or Study", true));
  }

  /** A study, or the files of one log. */
  public void open(List<Path> given) {
    List<Path> files = given.stream().map(file -> file.toAbsolutePath().normalize()).toList();
    if (files.isEmpty()) {
      return;
    }
    Path first = files.get(0);
    unlessUnsaved(
        () ->
            load(
                String.valueOf(first.getFileName()),
                (engine, progress) -> {
                  if (files.stream().noneMatch(StudyFiles::isStudy)) {
                    LogSource source = LogSource.of(files);
                    return new Opened(
                        Studies.compare(engine.plugins(), source, engine.log(source, progress)),
                        Optional.empty());
                  }
                  if (files.size() > 1) {
                    throw new InputException(
                        "Open one study at a time, or several files of one log.");
                  }
                  return new Opened(StudyFiles.read(first), Optional.of(first));
                },
                () ->
                    files.stream().filter(file -> files.size() == 1).forEach(session.recent::add)));
  }

  public void open(Example example) {
    unlessUnsaved(
        () ->
            load(
                example.label(),
                (engine, progress) -> new Opened(example.read(), Optional.empty()),
                () -> {}));
  }

  private void load(String name, BiFunction<Engine, Progress, Opened> reader, Runnable after) {
    var engine = new Engine(session.plugins());
    Object agreed = session.document.revision();
    opening.ifPresent(Job::cancel);
    session.prompts.tell("Reading " + name + "…");
    opening =
        Optional.of(
            session.tasks.<Opened>run(
                "Reading " + name,
                progress -> reader.apply(engine, progress),
                opened -> {
                  Runnable show =
                      () -> {
                        session.show(engine, opened.study, opened.file, false);
                        after.run();
                      };
                  // The user may have gone on editing meanwhile.
                  if (session.document.revision() == agreed) {
                    show.run();
                  } else {
                    unlessUnsaved(show);
                  }
                },
                failure -> session.prompts.fail("Cannot Open " + name, failure)));
  }

  /** Adds a further workload to the open study. */
  public void addLog() {
    List<Path> files =
        session.prompts.chooser().open("Add a Log", true).stream()
            .map(file -> file.toAbsolutePath().normalize())
            .toList();
    if (files.isEmpty()) {
      return;
    }
    LogSource source = LogSource.of(files);
    Engine engine = session.engine();
    session.tasks.<Workload>run(
        "Reading " + files.get(0).getFileName(),
        progress -> Studies.workload(source, engine.log(source, progress)),
        workload -> {
          List<Workload> workloads = session.document.study().getWorkloads();
          workload.setName(Studies.freeName(workload.getName(), workloads));
          session.document.edit("Add a log", () -> workloads.add(workload));
          session.attention.select(workload);
          session.prompts.tell(
              "Added "
                  + workload.getName()
                  + ". Choose it in the What-if view, or merge it into another workload.");
        },
        failure -> session.prompts.fail("Cannot Add the Log", failure));
  }

  public void close() {
    unlessUnsaved(
        () ->
            session.show(
                new Engine(session.plugins()),
                StudyFactory.eINSTANCE.createStudy(),
                Optional.empty(),
                false));
  }

  /** Goes on once the study is saved, or the user has given up their edits. */
  public void unlessUnsaved(Runnable next) {
    int answer =
        !session.document.isDirty()
            ? 1
            : session.prompts.ask(
                "Unsaved Changes",
                "Save the changes to \"" + session.document.study().getName() + "\"?",
                "Save",
                "Don't Save",
                "Cancel");
    if (answer == 0) {
      save(next);
    } else if (answer == 1) {
      next.run();
    }
  }

  public void save(Runnable after) {
    session.document.file().or(this::chooseFile).ifPresent(file -> write(file, after));
  }

  public void saveAs() {
    chooseFile().ifPresent(file -> write(file, () -> {}));
  }

  private Optional<Path> chooseFile() {
    return session
        .prompts
        .chooser()
        .save(
            "Save the Study",
            FileNames.slug(session.document.study().getName()),
            List.of(StudyFiles.EXTENSION.substring(1)));
  }

  private void write(Path file, Runnable after) {
    Study study = session.document.study();
    Study copy = EcoreUtil.copy(study);
    Object revision = session.document.revision();
    session.tasks.run(
        "",
        progress -> {
          StudyFiles.write(copy, file);
          return file;
        },
        saved -> {
          if (study == session.document.study()) {
            session.document.markSaved(revision, file);
          }
          session.recent.add(file);
          session.prompts.tell("Saved " + file);
          after.run();
        },
        failure -> session.prompts.fail("The Study Was Not Saved", failure));
  }
}
