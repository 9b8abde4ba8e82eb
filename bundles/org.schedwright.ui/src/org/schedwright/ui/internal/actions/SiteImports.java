package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.table.Unit;
import org.schedwright.study.PartKind;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.Sites;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.platform.StandardPart;
import org.schedwright.traces.SiteFormat;
import org.schedwright.traces.internal.SiteReader;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;

/** Brings slurm.conf and its like into the open study. */
public final class SiteImports {
  private static final String POLICY = "slurm";

  private final Tasks tasks;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private List<String> notModelled = List.of();

  @Inject
  public SiteImports(Tasks tasks, Prompts prompts, StudyDocument document, Selection selection) {
    this.tasks = tasks;
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    document.closing.listen(() -> notModelled = List.of());
  }

  /** What the files that were opened with the log hold, and Schedwright does not model. */
  public List<String> notModelled() {
    return notModelled;
  }

  void opened(List<String> lines) {
    notModelled = List.copyOf(lines);
  }

  public void choose() {
    read(prompts.chooser().open("Import slurm.conf, or the Output of sacctmgr or sshare", true));
  }

  /** Tells logs from descriptions of a site, by their content. */
  void sort(List<Path> files, BiConsumer<List<Path>, List<Path>> logsAndSite) {
    var reader = new SiteReader(document.plugins());
    tasks.<SiteReader.Sorted>run(
        "",
        progress -> reader.sort(files),
        sorted -> tasks.post(() -> logsAndSite.accept(sorted.logs(), sorted.site())),
        failure -> prompts.fail("Cannot Open", failure));
  }

  /** They go into the selected platform, or else that of the selected scenario. */
  void read(List<Path> files) {
    if (files.isEmpty()) {
      return;
    }
    if (!document.isOpen()) {
      prompts.fail(
          "Open the Log First",
          new InputException(
              files.get(0).getFileName()
                  + " describes a site, and has no jobs. Open the site's log first, or choose both"
                  + " together."));
      return;
    }
    Platform platform =
        selection
            .part()
            .filter(Platform.class::isInstance)
            .map(Platform.class::cast)
            .or(() -> selection.scenario().map(Scenario::getPlatform))
            .orElse(document.study().getPlatforms().get(0));
    List<PartConfig> known = Platforms.parts(platform);
    var reader = new SiteReader(document.plugins());
    tasks.<SiteFormat.Description>run(
        "Reading " + files.get(0).getFileName(),
        progress -> reader.read(files, known),
        site -> tasks.post(() -> apply(site, platform)),
        failure -> prompts.fail("Cannot Import", failure));
  }

  private void apply(SiteFormat.Description site, Platform platform) {
    if (!document.contains(platform)) {
      return;
    }
    Study study = document.study();
    Supplier<Optional<Scenario>> replay =
        () ->
            study.getScenarios().stream()
                .filter(
                    scenario ->
                        scenario.getPlatform() == platform
                            && scenario.getPolicy() != null
                            && scenario.getPolicy().getName().equals(POLICY))
                .findFirst();
    document.edit(
        "Import a site's configuration",
        () -> {
          Sites.apply(site, platform, POLICY);
          if (!site.steps().isEmpty() && replay.get().isEmpty()) {
            Studies.addScenario(document.plugins(), study, POLICY).setPlatform(platform);
          }
        });
    replay.get().ifPresent(selection::select);
    String parts =
        document.plugins().all(PartKind.class).stream()
            .map(
                kind ->
                    Map.entry(
                        kind == StandardPart.QOS || kind == StandardPart.FAILURES
                            ? kind.label()
                            : kind.label() + "s",
                        site.parts().stream()
                            .filter(part -> part.kind().equals(kind.id()))
                            .count()))
            .filter(kind -> kind.getValue() > 0)
            .map(kind -> kind.getKey() + ": " + Unit.count(kind.getValue()))
            .collect(Collectors.joining(" · "));
    prompts.report(
        "Imported",
        "The platform \""
            + platform.getName()
            + "\" now has "
            + Platforms.describe(document.plugins(), platform)
            + ".\n"
            + parts
            + (site.steps().isEmpty()
                ? ""
                : "\nThe policy is in the scenario \""
                    + replay.get().map(Scenario::getName).orElse(POLICY)
                    + "\".")
            + (site.notModelled().isEmpty() ? "\n\nAll of it is modelled." : "\n\nNot modelled:"),
        site.notModelled());
  }
}
