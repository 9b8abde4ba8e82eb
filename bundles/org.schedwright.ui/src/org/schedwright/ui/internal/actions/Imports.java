package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.schedwright.model.Durations;
import org.schedwright.model.Preferences;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.study.Workload;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.traces.LogSource;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.imports.ImportWizard;
import org.schedwright.ui.internal.imports.LogReading;
import org.schedwright.ui.internal.session.Learning;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;

/** Brings logs in, through the wizard where they need an answer from the user. */
public final class Imports {
  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final Learning learning;

  @Inject
  public Imports(
      Tasks tasks,
      Prompts prompts,
      StudyDocument document,
      Selection selection,
      Learning learning) {
    this.learning = learning;
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
  }

  static LogSource sourceOf(List<Path> files) {
    return LogSource.of(files.stream().map(file -> file.toAbsolutePath().normalize()).toList());
  }

  /** Fails if the log cannot be read and no answer would help. */
  static LogReading read(Engine engine, LogSource source, boolean review, Progress progress) {
    LogReading reading = LogReading.of(engine, source, progress);
    Optional<String> zone = Preferences.given(Preferences.ZONE);
    if (zone.isPresent() && reading.loaded().filter(read -> read.log().lacksZone()).isPresent()) {
      reading = LogReading.of(engine, reading.source().in(zone.get()), progress);
    }
    if (!review && !reading.needsReview()) {
      reading.log();
    }
    return reading;
  }

  /** None if the user cancelled. */
  Optional<ImportWizard.Answer> settle(
      Engine engine, LogReading reading, boolean review, boolean asksSize) {
    prompts.tell("");
    return review || reading.needsReview()
        ? new ImportWizard(prompts.shell(), tasks, engine, reading, asksSize).ask()
        : Optional.of(
            new ImportWizard.Answer(reading.source(), reading.log(), OptionalInt.empty()));
  }

  /** Adds a further workload to the open study, or a later export to its log. */
  public void addLog() {
    offer(prompts.chooser().open("Add a Log", true), "Add as Another Workload", this::addWorkload);
  }

  /**
   * Asks whether to append files that look like a later export of the open log. Any others go
   * straight to the other use.
   */
  void offer(List<Path> files, String other, Consumer<List<Path>> otherwise) {
    if (files.isEmpty() || !document.isOpen() || files.stream().anyMatch(StudyFiles::isStudy)) {
      otherwise.accept(files);
      return;
    }
    OpenStudy copy = document.copy();
    List<Path> absolute = sourceOf(files).files();
    tasks.<Long>run(
        "Reading " + files.get(0).getFileName(),
        progress -> newJobs(copy, absolute, progress),
        more ->
            tasks.post(
                () -> {
                  int answer =
                      more < 0
                          ? 1
                          : prompts.ask(
                              "Append to the Log?",
                              "This looks like another export of the open log, with "
                                  + Unit.count(more, "new job")
                                  + ". Appended, a job that is in both counts once, in its later state.",
                              "Append",
                              other,
                              "Cancel");
                  if (answer == 0) {
                    document.edit(
                        "Append a log", () -> document.open().appendLog(absolute, Progress.NONE));
                    learning.again();
                  } else if (answer == 1) {
                    otherwise.accept(files);
                  }
                }),
        failure -> {
          if (!(failure instanceof CancellationException)) {
            otherwise.accept(files);
          }
        });
  }

  /**
   * How many jobs appending adds, or -1 if the files have none of the log's users, or neither share
   * jobs with it nor follow it. It fails for another format.
   */
  private static long newJobs(OpenStudy study, List<Path> files, Progress progress) {
    JobTable before = study.log(progress).jobs();
    JobTable offered = study.engine().log(sourceOf(files), progress).jobs();
    List<String> users = offered.texts(JobFields.USER).names();
    if (Studies.source(study.model().getWorkloads().get(0)).files().isEmpty()
        || !users.isEmpty()
            && Collections.disjoint(users, Set.copyOf(before.texts(JobFields.USER).names()))) {
      return -1;
    }
    study.appendLog(files, progress);
    long more = study.log(progress).jobs().size() - before.size();
    long pause = offered.firstSubmit() - before.lastSubmit();
    return more < offered.size() || pause > -Durations.WEEK && pause < 13 * Durations.WEEK
        ? more
        : -1;
  }

  private void addWorkload(List<Path> files) {
    if (!files.isEmpty()) {
      bring(
          sourceOf(files),
          false,
          workload -> {
            List<Workload> workloads = document.study().getWorkloads();
            workload.setName(Studies.freeName(workload.getName(), workloads));
            document.edit("Add a log", () -> workloads.add(workload));
            selection.select(workload);
            prompts.tell(
                "Added "
                    + workload.getName()
                    + ". Choose it in the What-if view, or use it in the Compare view.");
          });
    }
  }

  /** Opens the wizard on a workload of the study. */
  public void review(Workload workload) {
    bring(
        Studies.source(workload),
        true,
        read ->
            document.edit(
                "Change the import settings",
                () -> {
                  workload.setSource(read.getSource());
                  workload.setZone(read.getZone());
                  workload.setEncoding(read.getEncoding());
                }));
  }

  private void bring(LogSource source, boolean review, Consumer<Workload> action) {
    Engine engine = document.engine();
    tasks.<LogReading>run(
        "Reading " + source.files().get(0).getFileName(),
        progress -> read(engine, source, review, progress),
        reading ->
            tasks.post(
                () ->
                    settle(engine, reading, review, false)
                        .map(answer -> Studies.workload(answer.source(), answer.log()))
                        .ifPresent(action)),
        failure -> prompts.fail("Cannot Read the Log", failure));
  }
}
