package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.schedwright.model.Progress;
import org.schedwright.model.study.Workload;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.traces.LogSource;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.imports.ImportWizard;
import org.schedwright.ui.internal.imports.LogReading;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;

/** Brings logs in, through the wizard where they need an answer from the user. */
public final class Imports {
  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;

  @Inject
  public Imports(Tasks tasks, Prompts prompts, StudyDocument document, Selection selection) {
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

  /** Adds a further workload to the open study. */
  public void addLog() {
    List<Path> files = prompts.chooser().open("Add a Log", true);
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
