package org.schedwright.study.internal.ask;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.study.Calibration;
import org.schedwright.study.Calibrator;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.Studies;

/**
 * What was learned of the last logs, as small studies in the folder that the property {@code
 * schedwright.cache} names. Only its owner can read that.
 */
final class KeptCalibrations {
  private static final int MOST = 40;
  private static final StudyFactory FACTORY = StudyFactory.eINSTANCE;

  private KeptCalibrations() {}

  static Optional<Calibration> get(
      Calibrator calibrator, String key, Supplier<Optional<Calibration>> learning) {
    String cache = System.getProperty("schedwright.cache");
    if (cache == null) {
      return learning.get();
    }
    Path file =
        Path.of(
            cache,
            "sites",
            UUID.nameUUIDFromBytes((edition(calibrator) + key).getBytes(StandardCharsets.UTF_8))
                + StudyFiles.EXTENSION);
    try {
      return read(StudyFiles.read(file));
    } catch (InputException missingOrDamaged) {
      Optional<Calibration> learned = learning.get();
      keep(learned, file);
      return learned;
    }
  }

  /** Another build may learn something else. */
  private static String edition(Calibrator calibrator) {
    URL jar = calibrator.getClass().getProtectionDomain().getCodeSource().getLocation();
    return calibrator.id()
        + new File(URLDecoder.decode(jar.getPath(), StandardCharsets.UTF_8)).lastModified();
  }

  /** A study with no platform stands for a log from which nothing was learned. */
  private static Optional<Calibration> read(Study study) {
    return study.getPlatforms().stream()
        .findFirst()
        .map(
            platform ->
                new Calibration(
                    platform.getCores(),
                    Platforms.parts(platform),
                    Studies.config(study.getPolicies().get(0)).steps(),
                    Entries.config(study.getWorkloads().get(0).getSource())));
  }

  private static Study asStudy(Optional<Calibration> learned) {
    Study study = FACTORY.createStudy();
    learned.ifPresent(
        found -> {
          study.getPlatforms().add(FACTORY.createPlatform());
          study.getPlatforms().get(0).setCores(found.cores());
          found
              .parts()
              .forEach(part -> study.getPlatforms().get(0).getParts().add(Platforms.part(part)));
          study.getPolicies().add(FACTORY.createPolicy());
          Studies.fill(
              study.getPolicies().get(0), new PolicyConfig(found.steps(), PolicyConfig.REQUEST));
          study.getWorkloads().add(FACTORY.createWorkload());
          study.getWorkloads().get(0).setSource(Entries.use(found.transform()));
        });
    return study;
  }

  private static void keep(Optional<Calibration> learned, Path file) {
    Path folder = file.resolveSibling("");
    try {
      Files.createDirectories(folder);
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
      StudyFiles.write(asStudy(learned), file);
      try (Stream<Path> all = Files.list(folder)) {
        all.filter(StudyFiles::isStudy)
            .map(Path::toFile)
            .sorted(Comparator.comparingLong(File::lastModified).reversed())
            .skip(MOST)
            .forEach(File::delete);
      }
    } catch (IOException | InputException unwritable) {
      // It is learned again next time.
      return;
    }
  }
}
