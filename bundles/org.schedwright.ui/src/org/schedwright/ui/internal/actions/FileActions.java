package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.export.internal.FileNames;
import org.schedwright.model.InputException;
import org.schedwright.model.Preferences;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.table.JobFields;
import org.schedwright.study.Example;
import org.schedwright.study.NodeOffer;
import org.schedwright.study.internal.edit.Examples;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.Sites;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.sweep.SweepFolder;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.SiteFormat;
import org.schedwright.traces.internal.SiteReader;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.imports.ImportWizard;
import org.schedwright.ui.internal.imports.LogReading;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;

/** Opening, saving and closing, with a question before unsaved work is lost. */
public final class FileActions {
  private record Opened(Study study, Optional<Path> file) {}

  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final RecentFiles recentFiles;
  private final Imports imports;
  private final SiteImports siteImports;
  private final Views views;
  private Optional<Job> opening = Optional.empty();

  @Inject
  public FileActions(
      Tasks tasks,
      Prompts prompts,
      StudyDocument document,
      RecentFiles recentFiles,
      Imports imports,
      SiteImports siteImports,
      Views views) {
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    this.recentFiles = recentFiles;
    this.imports = imports;
    this.siteImports = siteImports;
    this.views = views;
  }

  public void open() {
    open(prompts.chooser().open("Open a Log or Study", true));
  }

  /** Files that were dropped on the window may be the open log's next month. */
  public void drop(List<Path> files) {
    imports.offer(files, "Open by Itself", this::open);
  }

  /** Opens a log through the wizard, whatever it is. */
  public void importFiles() {
    openLog(prompts.chooser().open("Import a Log", true), List.of(), true);
  }

  public void importFolder() {
    prompts
        .chooser()
        .folder("Import a Folder")
        .ifPresent(
            folder ->
                siteImports.sort(
                    List.of(folder),
                    (logs, site) -> {
                      if (logs.isEmpty()) {
                        siteImports.read(site);
                      } else {
                        openLog(logs, site, site.isEmpty());
                      }
                    }));
  }

  /** A study, or the files of one log, or those that describe a site, with or without its log. */
  public void open(List<Path> chosen) {
    List<Path> files = chosen.stream().map(SweepFolder::studyOr).toList();
    if (files.stream().noneMatch(StudyFiles::isStudy)) {
      siteImports.sort(
          files,
          (logs, site) -> {
            if (logs.isEmpty()) {
              siteImports.read(site);
            } else {
              openLog(logs, site, false);
            }
          });
    } else if (files.size() > 1) {
      prompts.fail(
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
                    recentFiles.add(file);
                    if (SweepFolder.of(file).isPresent()) {
                      views.reveal(View.SWEEP);
                    }
                  }));
    }
  }

  /** With a review, the wizard opens even for a log that needs no answer. */
  private void openLog(List<Path> files, List<Path> site, boolean review) {
    if (files.isEmpty()) {
      return;
    }
    LogSource source = Imports.sourceOf(files);
    List<String> notModelled = new ArrayList<>();
    BiFunction<Engine, Progress, Supplier<Optional<Opened>>> reader =
        (engine, progress) -> {
          LogReading reading = Imports.read(engine, source, review, progress);
          Optional<SiteFormat.Description> described =
              site.isEmpty()
                  ? Optional.empty()
                  : Optional.of(new SiteReader(engine.plugins()).read(site, List.of()));
          described.ifPresent(found -> notModelled.addAll(found.notModelled()));
          return () ->
              imports
                  .settle(engine, reading, review, site.isEmpty())
                  .map(answer -> begin(answer, described));
        };
    Runnable after =
        () -> {
          files.stream()
              .filter(file -> files.size() == 1 && site.isEmpty())
              .forEach(recentFiles::add);
          siteImports.opened(notModelled);
        };
    unlessUnsaved(() -> load(String.valueOf(source.files().get(0).getFileName()), reader, after));
  }

  /** With the site's own policy, the first scenarios are the record and that. */
  private Opened begin(ImportWizard.Answer answer, Optional<SiteFormat.Description> site) {
    boolean ownPolicy = site.filter(found -> !found.steps().isEmpty()).isPresent();
    Study study =
        ownPolicy
            ? Studies.empty(answer.source(), answer.log())
            : Studies.compare(document.plugins(), answer.source(), answer.log());
    site.ifPresent(found -> Sites.apply(found, study.getPlatforms().get(0), "slurm"));
    if (ownPolicy) {
      Studies.addFirstScenarios(
          document.plugins(), study, answer.log().log().jobs().has(JobFields.START));
    }
    answer.cores().ifPresent(cores -> Studies.setSize(study.getPlatforms().get(0), cores));
    Map<String, String> prices = new HashMap<>();
    Stream.of(NodeOffer.PER_CORE, NodeOffer.PER_GPU)
        .forEach(
            price -> Preferences.given(price).ifPresent(text -> prices.put(price.key(), text)));
    if (!prices.isEmpty()) {
      study
          .getPlatforms()
          .get(0)
          .getParts()
          .add(Platforms.part(new PartConfig("prices", new PluginConfig("prices", prices))));
    }
    return new Opened(study, Optional.empty());
  }

  public void open(Example example) {
    unlessUnsaved(
        () ->
            load(
                example.label(),
                (engine, progress) -> {
                  var opened = new Opened(Examples.read(example), Optional.empty());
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
    var engine = new Engine(document.plugins());
    Object agreed = document.revision();
    opening.ifPresent(Job::cancel);
    prompts.tell("Reading " + name + "…");
    Consumer<Opened> show =
        opened -> {
          Runnable replace =
              () -> {
                document.replace(engine, opened.study, opened.file, false);
                after.run();
              };
          // The user may have gone on editing meanwhile.
          if (document.revision() == agreed) {
            replace.run();
          } else {
            unlessUnsaved(replace);
          }
        };
    Consumer<Supplier<Optional<Opened>>> settle =
        rest -> tasks.post(() -> rest.get().ifPresent(show));
    Consumer<Throwable> fail = failure -> prompts.fail("Cannot Open " + name, failure);
    opening =
        Optional.of(
            tasks.run("Reading " + name, progress -> reader.apply(engine, progress), settle, fail));
  }

  public void close() {
    unlessUnsaved(
        () ->
            document.replace(
                new Engine(document.plugins()),
                StudyFactory.eINSTANCE.createStudy(),
                Optional.empty(),
                false));
  }

  /** Goes on once the study is saved, or the user has given up their edits. */
  public void unlessUnsaved(Runnable next) {
    int answer =
        !document.isDirty()
            ? 1
            : prompts.ask(
                "Unsaved Changes",
                "Save the changes to \"" + document.study().getName() + "\"?",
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
    document.file().or(this::chooseFile).ifPresent(file -> write(file, after));
  }

  public void saveAs() {
    chooseFile().ifPresent(file -> write(file, () -> {}));
  }

  private Optional<Path> chooseFile() {
    return prompts
        .chooser()
        .save(
            "Save the Study",
            FileNames.slug(document.study().getName()),
            List.of(StudyFiles.EXTENSION.substring(1)));
  }

  private void write(Path file, Runnable after) {
    Study study = document.study();
    Study copy = EcoreUtil.copy(study);
    Object revision = document.revision();
    tasks.run(
        "",
        progress -> {
          StudyFiles.write(copy, InputFiles.of(copy).spare(file));
          return file;
        },
        saved -> {
          if (study == document.study()) {
            document.markSaved(revision, file);
          }
          recentFiles.add(file);
          prompts.tell("Saved " + file);
          after.run();
        },
        failure -> prompts.fail("The Study Was Not Saved", failure));
  }
}
