package org.schedwright.export.internal;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.file.PathUtils;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.study.Entry;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.SourceFile;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.Workload;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Sharing;
import org.schedwright.study.internal.disguise.Disguise;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;

/** A study with its inputs, their checksums and our version, as one zip file. */
public final class StudyArchive {
  public static final String STUDY = "study.study";

  private final OpenStudy copy;
  private final Path scratch;
  private final Progress progress;

  private int inputs;

  private StudyArchive(OpenStudy copy, Path scratch, Progress progress) {
    this.copy = copy;
    this.scratch = scratch;
    this.progress = progress;
  }

  /** Disguised, it is written only if every ticked scenario gives the same figures as before. */
  public static void write(OpenStudy study, boolean disguised, Path file, Progress progress) {
    new InputFiles(study.inputs()).spare(file);
    try {
      Path scratch = Files.createTempDirectory("schedwright");
      try {
        OpenStudy whole = Sharing.withItsFiles(study, progress);
        var archive =
            new StudyArchive(
                disguised ? OpenStudy.of(whole.disguised(progress).study()) : whole,
                scratch,
                progress);
        archive.gather(disguised);
        if (disguised) {
          Sharing.requireSameFigures(study, archive.copy, progress);
        }
        archive.pack(file);
      } finally {
        PathUtils.deleteDirectory(scratch);
      }
    } catch (IOException e) {
      throw InputException.of("write", file, e);
    }
  }

  private Path place(String name) throws IOException {
    return Files.createDirectories(scratch.resolve("inputs/" + ++inputs)).resolve(name);
  }

  private String take(String path) throws IOException {
    Path source = Path.of(path);
    Path target = place(String.valueOf(source.getFileName()));
    if (Files.isDirectory(source)) {
      PathUtils.copyDirectory(source, target);
    } else {
      Files.copy(source, target);
    }
    return target.toString();
  }

  /** A disguised log has no file yet. */
  private void writeLog(Workload workload, int number) throws IOException {
    Log log = copy.engine().log(Studies.source(workload), progress).log();
    Path file = place("log-" + number + ".csv");
    LogCsv.write(
        log.jobs(), log.coresGuessed() ? OptionalInt.empty() : OptionalInt.of(log.cores()), file);
    var source =
        new LogSource(
            List.of(file),
            PluginConfig.of(""),
            log.jobs().clock().dated() ? log.jobs().clock().zone().getId() : "",
            "UTF-8");
    Workload fresh = Studies.workload(source, copy.engine().log(source, progress));

    workload.setSource(fresh.getSource());
    workload.setZone(fresh.getZone());
    workload.setEncoding(fresh.getEncoding());
    workload.getFiles().clear();
    workload.getFiles().addAll(fresh.getFiles());
    for (Scenario scenario : copy.model().getScenarios()) {
      List<Entry> overrides =
          scenario.getWorkload() == workload ? scenario.getOverrides() : new ArrayList<>();
      overrides.removeAll(
          overrides.stream().filter(entry -> entry.getKey().startsWith(Disguise.SOURCE)).toList());
    }
  }

  private void gather(boolean disguised) throws IOException {
    Study study = copy.model();
    for (Entry entry : InputFiles.naming(study)) {
      entry.setValue(take(entry.getValue()));
    }
    for (Workload workload : study.getWorkloads()) {
      if (disguised && !workload.getFiles().isEmpty()) {
        writeLog(workload, study.getWorkloads().indexOf(workload) + 1);
      } else {
        for (SourceFile log : workload.getFiles()) {
          log.setPath(take(log.getPath()));
        }
      }
    }
  }

  private void pack(Path file) throws IOException {
    StudyFiles.write(copy.model(), scratch.resolve(STUDY));
    Files.writeString(
        scratch.resolve("VERSION"),
        "Schedwright "
            + Objects.requireNonNullElse(
                StudyArchive.class.getPackage().getImplementationVersion(), "(development)")
            + "\n");
    AtomicFiles.write(file, this::zip);
  }

  /** With no dates, so that one study always gives the same bytes. */
  private void zip(OutputStream out) throws IOException {
    var zip = new ZipOutputStream(out);
    var sums = new StringBuilder();
    try (Stream<Path> all = Files.walk(scratch)) {
      for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
        String name = scratch.relativize(file).toString().replace(File.separatorChar, '/');
        try (InputStream in = Files.newInputStream(file)) {
          sums.append(DigestUtils.sha256Hex(in)).append("  ").append(name).append('\n');
        }
        begin(zip, name);
        Files.copy(file, zip);
      }
    }
    begin(zip, "SHA256SUMS");
    zip.write(sums.toString().getBytes(StandardCharsets.UTF_8));
    zip.finish();
  }

  private static void begin(ZipOutputStream zip, String name) throws IOException {
    var entry = new ZipEntry(name);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    zip.putNextEntry(entry);
  }
}
