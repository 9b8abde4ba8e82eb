package org.schedwright.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Schedwright;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.internal.SiteReader;
import picocli.CommandLine.Option;

/** The machine that a log is replayed on. */
public final class SiteOptions {
  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "The machine's size. By default the log's own, or else its peak use.")
  private Optional<Integer> cores = Optional.empty();

  @Option(
      names = {"--slurm", "--machine"},
      paramLabel = "FILE",
      description =
          "A slurm.conf, the output of sacctmgr, scontrol or sshare, a folder of those, or a table of nodes. Repeat it for more.")
  private List<Path> site = new ArrayList<>();

  private boolean discreet;

  /** From here on, warnings name nothing that is in the site's files. */
  public void keepNamesOut() {
    discreet = true;
  }

  /** A study of the log on that machine, with no scenario yet. */
  public Study open(Schedwright schedwright, LogSource source, Terminal terminal) {
    // A folder that was collected from a cluster describes the machine too.
    if (site.isEmpty() && source.files().stream().anyMatch(Files::isDirectory)) {
      site = new SiteReader(schedwright.plugins()).sort(source.files()).site();
    }
    Study study = schedwright.newStudy(source, terminal.progress("Reading"));
    terminal.warnOf(study.log(Progress.NONE));
    apply(study, terminal);
    return study;
  }

  /**
   * The study that the source names, or else one of its log with the record and the site's own
   * policy or EASY.
   */
  public Study openWithScenarios(Schedwright schedwright, LogSource source, Terminal terminal) {
    if (source.files().stream().noneMatch(StudyFiles::isStudy)) {
      Study study = open(schedwright, source, terminal);
      Studies.addFirstScenarios(
          schedwright.plugins(),
          OpenStudy.of(study).model(),
          study.log(Progress.NONE).jobs().has(JobFields.START));
      cores
          .filter(size -> hasSite())
          .ifPresent(size -> study.set(Map.of(SettingPaths.CORES, size.toString())));
      return study;
    }
    if (source.files().size() > 1) {
      throw new InputException("Give one study, or the files of one log.");
    }
    Study study = schedwright.open(source.files().get(0));
    apply(study, terminal);
    return study;
  }

  /** Empty unless it was given. */
  public Optional<Integer> cores() {
    return cores;
  }

  public boolean hasSite() {
    return !site.isEmpty();
  }

  public void apply(Study study, Terminal terminal) {
    if (!site.isEmpty()) {
      List<String> notes = study.readSite(site);
      if (!discreet) {
        notes.forEach(line -> terminal.warn("not modelled: " + line));
      } else if (!notes.isEmpty()) {
        terminal.warn(
            "The site's files have "
                + Unit.count(notes.size(), "thing")
                + " that we do not model. The list may hold names, so it is shown only without --anonymise.");
      }
    }
    cores.ifPresent(study::setCores);
  }

  public boolean hasCores() {
    return cores.isPresent();
  }

  /** Fails if writing to the file would spoil one that the study reads. */
  public static void spare(Study study, Path output) {
    new InputFiles(study.inputs()).spare(output);
  }

  /** The same, with further files that must be spared. */
  public static void spare(Study study, Path output, List<Path> more) {
    new InputFiles(study.inputs()).and(more).spare(output);
  }
}
