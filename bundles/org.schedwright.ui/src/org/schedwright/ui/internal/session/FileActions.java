package org.schedwright.ui.internal.session;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.export.internal.FileNames;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.InputFiles;
import org.schedwright.model.internal.StudyFiles;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.StudyFactory;
import org.schedwright.study.internal.Engine;
import org.schedwright.study.internal.Example;
import org.schedwright.study.internal.Studies;
import org.schedwright.study.internal.sweep.SweepFolder;
import org.schedwright.traces.internal.LogSource;
import org.schedwright.ui.internal.imports.ImportWizard;
import org.schedwright.ui.internal.imports.LogReading;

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

  /** A study, or the files of one log, or those that describe a site, with or without its log. */
  public void open(List<Path> chosen) {
    List<Path> files = chosen.stream().map(SweepFolder::studyOr).toList();
    if (files.stream().noneMatch(StudyFiles::isStudy)) {
      session.sites.sort(
          files,
          (logs, site) -> {
            if (logs.isEmpty()) {
              session.sites.read(site);
            } else {
              openLog(logs, site, false);
            }
          });
    } else if (files.size() > 1) {
      session.prompts.fail(
          "Cannot Open",
          new InputException("Open one study at a time, or several files of one log."));
    } else {
      Path file = files.get(0).toAbsolutePath().normalize();
      unlessUnsaved(
          () ->
              load(
                  String.valueOf(file.getFileName()),
                  (engine, progress) -> {
                    var opened = new Opened(StudyFiles.read(file), Optional.of(file));
                    return () -> Optional.of(opened);
                  },
                  () -> {
                    session.recent.add(file);
                    if (SweepFolder.of(file).isPresent()) {
                      session.reveal(View.SWEEP);
                    }
                  }));
    }
  }

  /** With a review, the wizard opens even for a log that needs no answer. */
  void openLog(List<Path> files, List<Path> site, boolean review) {
    if (!files.isEmpty()) {
      LogSource source = Imports.sourceOf(files);
      unlessUnsaved(
          () ->
              load(
                  String.valueOf(source.files().get(0).getFileName()),
                  (engine, progress) -> {
                    LogReading reading = Imports.read(engine, source, review, progress);
                    return () ->
                        session
                            .imports
                            .settle(engine, reading, review, site.isEmpty())
                            .map(this::compare);
                  },
                  () -> {
                    files.stream().filter(file -> files.size() == 1).forEach(session.recent::add);
                    session.sites.read(site);
                  }));
    }
  }

  private Opened compare(ImportWizard.Answer answer) {
    Study study = Studies.compare(session.plugins(), answer.source(), answer.log());
    answer.cores().ifPresent(cores -> Studies.setSize(study.getPlatforms().get(0), cores));
    return new Opened(study, Optional.empty());
  }

  public void open(Example example) {
    unlessUnsaved(
        () ->
            load(
                example.label(),
                (engine, progress) -> {
                  var opened = new Opened(example.read(), Optional.empty());
                  return () -> Optional.of(opened);
                },
                () -> {}));
  }

  /**
   * The reader works in the background. What it returns runs on the UI thread, and may ask the
   * user.
   */
  private void load(
      String name,
      BiFunction<Engine, Progress, Supplier<Optional<Opened>>> reader,
      Runnable after) {
    var engine = new Engine(session.plugins());
    Object agreed = session.document.revision();
    opening.ifPresent(Job::cancel);
    session.prompts.tell("Reading " + name + "…");
    opening =
        Optional.of(
            session.tasks.<Supplier<Optional<Opened>>>run(
                "Reading " + name,
                progress -> reader.apply(engine, progress),
                rest ->
                    session.tasks.post(
                        () ->
                            rest.get()
                                .ifPresent(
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
                                    })),
                failure -> session.prompts.fail("Cannot Open " + name, failure)));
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
          StudyFiles.write(copy, InputFiles.of(copy).spare(file));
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
