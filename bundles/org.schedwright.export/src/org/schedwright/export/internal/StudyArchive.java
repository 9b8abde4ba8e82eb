package org.schedwright.export.internal;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.file.PathUtils;
import org.schedwright.analysis.Measurements;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.AtomicFiles;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.internal.study.Entry;
import org.schedwright.model.internal.study.SourceFile;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.internal.study.Workload;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;

/** A study with its inputs, their checksums and our version, as one zip file. */
public final class StudyArchive {
  public static final String STUDY = "study.study";

  private final OpenStudy original;
  private final OpenStudy copy;
  private final Path scratch;
  private final Progress progress;

  private int inputs;

  private StudyArchive(OpenStudy original, Path scratch, Progress progress) {
    this.original = original;
    this.scratch = scratch;
    this.progress = progress;
    copy = original.copy();
  }

  /** Disguised, it is written only if every ticked scenario gives the same figures as before. */
  public static void write(OpenStudy study, boolean disguised, Path file, Progress progress) {
    new InputFiles(study.inputs()).spare(file);
    try {
      Path scratch = Files.createTempDirectory("schedwright");
      try {
        new StudyArchive(study, scratch, progress).pack(disguised, file);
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

  private void disguise(Workload workload, Pseudonyms names, int number) throws IOException {
    Log log = copy.engine().log(Studies.source(workload), progress).log();
    Path file = place("log-" + number + ".csv");
    LogCsv.write(
        names.of(log.jobs()),
        log.coresGuessed() ? OptionalInt.empty() : OptionalInt.of(log.cores()),
        file);
    var source =
        new LogSource(
            List.of(file),
            PluginConfig.of(""),
            log.jobs().clock().dated() ? log.jobs().clock().zone().getId() : "",
            "UTF-8");
    Workload fresh = Studies.workload(source, copy.engine().log(source, progress));
    workload.setName(fresh.getName());
    workload.setSource(fresh.getSource());
    workload.setZone(fresh.getZone());
    workload.setEncoding(fresh.getEncoding());
    workload.getFiles().clear();
    workload.getFiles().addAll(fresh.getFiles());
  }

  private void pack(boolean disguised, Path file) throws IOException {
    Study study = copy.model();
    var names = new Pseudonyms();
    for (Entry entry : InputFiles.naming(study)) {
      entry.setValue(take(entry.getValue()));
    }
    for (Workload workload : study.getWorkloads()) {
      if (disguised && !workload.getFiles().isEmpty()) {
        disguise(workload, names, study.getWorkloads().indexOf(workload) + 1);
      } else {
        for (SourceFile log : workload.getFiles()) {
          log.setPath(take(log.getPath()));
        }
      }
    }
    if (disguised) {
      names.rename(study);
      requireSameFigures();
    }
    StudyFiles.write(study, scratch.resolve(STUDY));
    Files.writeString(
        scratch.resolve("VERSION"),
        "Schedwright "
            + Objects.requireNonNullElse(
                StudyArchive.class.getPackage().getImplementationVersion(), "(development)")
            + "\n");
    AtomicFiles.write(file, this::zip);
  }

  private void requireSameFigures() {
    for (int i = 0; i < original.scenarios().size(); i++) {
      Map<String, Double> before = Measurements.of(original.scenarios().get(i).run(progress));
      Map<String, Double> after = Measurements.of(copy.scenarios().get(i).run(progress));
      if (before.keySet().stream()
          .anyMatch(
              id ->
                  Math.abs(before.getOrDefault(id, 0.0) - after.getOrDefault(id, Double.NaN))
                      > 1e-9 * Math.abs(before.getOrDefault(id, 0.0)))) {
        throw new InputException(
            "Disguised, \""
                + original.scenarios().get(i).name()
                + "\" gives other figures, as when a setting depends on a name. Nothing was written.");
      }
    }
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
