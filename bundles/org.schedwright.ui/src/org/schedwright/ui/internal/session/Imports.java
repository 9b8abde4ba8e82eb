package org.schedwright.ui.internal.session;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.study.Workload;
import org.schedwright.study.internal.Engine;
import org.schedwright.study.internal.Studies;
import org.schedwright.traces.internal.LogSource;
import org.schedwright.ui.internal.imports.ImportWizard;
import org.schedwright.ui.internal.imports.LogReading;

/** Brings logs in, through the wizard where they need an answer from the user. */
public final class Imports {
  private final Session session;

  Imports(Session session) {
    this.session = session;
  }

  /** Opens a log through the wizard, whatever it is. */
  public void importFiles() {
    session.files.openLog(session.prompts.chooser().open("Import a Log", true), List.of(), true);
  }

  public void importFolder() {
    session.files.openLog(
        session.prompts.chooser().folder("Import a Folder as One Log").stream().toList(),
        List.of(),
        true);
  }

  static LogSource sourceOf(List<Path> files) {
    return LogSource.of(files.stream().map(file -> file.toAbsolutePath().normalize()).toList());
  }

  /** Fails if the log cannot be read and no answer would help. */
  static LogReading read(Engine engine, LogSource source, boolean review, Progress progress) {
    LogReading reading = LogReading.of(engine, source, progress);
    if (!review && !reading.needsReview()) {
      reading.log();
    }
    return reading;
  }

  /** None if the user cancelled. */
  Optional<ImportWizard.Answer> settle(
      Engine engine, LogReading reading, boolean review, boolean asksSize) {
    session.prompts.tell("");
    return review || reading.needsReview()
        ? new ImportWizard(session.prompts.shell(), session.tasks, engine, reading, asksSize).ask()
        : Optional.of(
            new ImportWizard.Answer(reading.source(), reading.log(), OptionalInt.empty()));
  }

  /** Adds a further workload to the open study. */
  public void addLog() {
    List<Path> files = session.prompts.chooser().open("Add a Log", true);
    if (!files.isEmpty()) {
      bring(
          sourceOf(files),
          false,
          workload -> {
            List<Workload> workloads = session.document.study().getWorkloads();
            workload.setName(Studies.freeName(workload.getName(), workloads));
            session.document.edit("Add a log", () -> workloads.add(workload));
            session.attention.select(workload);
            session.prompts.tell(
                "Added "
                    + workload.getName()
                    + ". Choose it in the What-if view, or merge it into another workload.");
          });
    }
  }

  /** Opens the wizard on a workload of the study. */
  public void review(Workload workload) {
    bring(
        Studies.source(workload),
        true,
        read ->
            session.document.edit(
                "Change the import settings",
                () -> {
                  workload.setSource(read.getSource());
                  workload.setZone(read.getZone());
                  workload.setEncoding(read.getEncoding());
                }));
  }

  private void bring(LogSource source, boolean review, Consumer<Workload> action) {
    Engine engine = session.engine();
    session.tasks.<LogReading>run(
        "Reading " + source.files().get(0).getFileName(),
        progress -> read(engine, source, review, progress),
        reading ->
            session.tasks.post(
                () ->
                    settle(engine, reading, review, false)
                        .map(answer -> Studies.workload(answer.source(), answer.log()))
                        .ifPresent(action)),
        failure -> session.prompts.fail("Cannot Read the Log", failure));
  }
}
