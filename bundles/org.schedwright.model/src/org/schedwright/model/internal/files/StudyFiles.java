package org.schedwright.model.internal.files;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.emf.ecore.xmi.XMLResource;
import org.eclipse.emf.ecore.xmi.impl.XMIResourceImpl;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.InputException;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyPackage;

/** Reads and writes {@code .study} files: XMI with a format version and relative paths. */
public final class StudyFiles {
  public static final String EXTENSION = ".study";
  public static final int FORMAT_VERSION = 3;

  /** Begins a setting that is a path from the study's folder. */
  private static final String BESIDE = "./";

  private static final int MAX_BYTES = 32 << 20;

  private StudyFiles() {}

  public static boolean isStudy(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(EXTENSION);
  }

  public static Study read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString(), folderOf(file));
    } catch (IOException e) {
      throw InputException.of("read", file, e);
    }
  }

  /** Reads a study whose relative paths start at the folder. */
  public static Study read(InputStream in, String name, Path folder) throws IOException {
    byte[] bytes = in.readNBytes(MAX_BYTES + 1);
    if (bytes.length > MAX_BYTES) {
      throw new InputException(name + " is larger than 32 MiB, the limit for a study.");
    }
    StudyScreen.check(bytes, name);
    // Version 2 only adds to version 1, which therefore reads as it stands.
    Study study = parse(bytes, name);
    if (study.getFormatVersion() < 3) {
      FromVersion2.migrate(study);
    }
    List<String> faults = StudyValidation.faults(study);
    if (!faults.isEmpty()) {
      throw new InputException(name + " is damaged: " + String.join(" ", faults));
    }
    try {
      mapPaths(study, path -> folder.resolve(path).normalize().toString());
      InputFiles.entries(study).stream()
          .filter(entry -> study.getFormatVersion() > 1 && entry.getValue().startsWith(BESIDE))
          .forEach(
              entry -> entry.setValue(folder.resolve(entry.getValue()).normalize().toString()));
    } catch (InvalidPathException e) {
      throw new InputException(name + " names a log that cannot exist here: " + e.getMessage(), e);
    }
    return study;
  }

  private static Study parse(byte[] bytes, String name) {
    XMLResource resource = new XMIResourceImpl(URI.createURI("study"));
    // Registers the package.
    StudyPackage.eINSTANCE.getStudy();
    try {
      resource.load(new ByteArrayInputStream(bytes), Map.of());
    } catch (IOException | RuntimeException e) {
      Throwable cause = e.getCause();
      throw new InputException(
          name + " is damaged: " + (cause == null ? e : cause).getMessage(), e);
    }
    return (Study) resource.getContents().remove(0);
  }

  public static void write(Study study, Path file) {
    byte[] text = text(study, file);
    AtomicFiles.writeStudy(file, out -> out.write(text));
  }

  /** For a file that may hold something else. That is kept beside it, and its place is returned. */
  public static Optional<Path> writeKeepingOld(Study study, Path file) {
    byte[] text = text(study, file);
    Optional<Path> old = OldCopies.keep(file, text);
    AtomicFiles.writeStudy(file, out -> out.write(text));
    return old;
  }

  private static byte[] text(Study study, Path file) {
    Study copy = EcoreUtil.copy(study);
    copy.setFormatVersion(FORMAT_VERSION);
    Path folder = folderOf(file);
    mapPaths(copy, path -> relative(folder, Path.of(path)));
    InputFiles.naming(copy)
        .forEach(
            entry -> {
              String path =
                  relative(folder, Path.of(entry.getValue()).toAbsolutePath().normalize());
              entry.setValue(Path.of(path).isAbsolute() ? path : BESIDE + path);
            });
    XMLResource resource = new XMIResourceImpl(URI.createURI("study"));
    resource.getContents().add(copy);
    var out = new ByteArrayOutputStream();
    try {
      resource.save(
          out,
          Map.of(XMLResource.OPTION_ENCODING, "UTF-8", XMLResource.OPTION_LINE_DELIMITER, "\n"));
    } catch (IOException | RuntimeException e) {
      // EMF's way of refusing a character that XML cannot hold.
      throw InputException.of("write", file, new IOException(e.getMessage(), e));
    }
    return out.toByteArray();
  }

  private static Path folderOf(Path file) {
    return file.toAbsolutePath().normalize().resolve("..").normalize();
  }

  private static String relative(Path folder, Path log) {
    // A log on another drive has no relative path.
    Path path = folder.getRoot().equals(log.getRoot()) ? folder.relativize(log) : log;
    return path.toString().replace(File.separatorChar, '/');
  }

  private static void mapPaths(Study study, UnaryOperator<String> map) {
    study
        .getWorkloads()
        .forEach(
            workload ->
                workload.getFiles().forEach(file -> file.setPath(map.apply(file.getPath()))));
  }
}
