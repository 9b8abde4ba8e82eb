package org.schedwright.model;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.schedwright.model.internal.files.StudyFiles;

/** Writes a file whole or not at all. */
public final class AtomicFiles {
  /** Produces a file's bytes. It may close the stream. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Files being written. A process that is told to end removes them, and begins no more. */
  private static final Set<Path> DRAFTS = new HashSet<>();

  private static boolean hooked;
  private static boolean ending;

  private AtomicFiles() {}

  private static synchronized void begin(Path draft) throws IOException {
    try {
      if (!hooked) {
        Runtime.getRuntime().addShutdownHook(new Thread(AtomicFiles::abandon));
        hooked = true;
      }
    } catch (IllegalStateException shuttingDown) {
      ending = true;
    }
    if (ending) {
      throw new IOException("the program is ending");
    }
    DRAFTS.add(Files.createFile(draft));
  }

  private static synchronized void end(Path draft) throws IOException {
    DRAFTS.remove(draft);
    Files.deleteIfExists(draft);
  }

  private static synchronized void abandon() {
    ending = true;
    DRAFTS.forEach(draft -> draft.toFile().delete());
  }

  /** Writes beside the target, syncs, then renames. On any failure the old file is untouched. */
  public static void write(Path file, Content content) {
    if (StudyFiles.isStudy(file) && Files.isRegularFile(file)) {
      throw new InputException(
          file
              + " is a study, which this would replace. Nothing was written. Choose another name.");
    }
    writeStudy(file, content);
  }

  /** For the one writer that may replace a study. */
  public static void writeStudy(Path file, Content content) {
    try {
      if (Files.isDirectory(file)) {
        throw new IOException("it is a folder");
      }
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        // A pipe or device cannot be replaced.
        stream(file, content);
      } else {
        replace(Files.exists(file) ? file.toRealPath() : file.toAbsolutePath(), content);
      }
    } catch (IOException e) {
      throw InputException.of("write", file, e);
    }
  }

  private static void replace(Path target, Content content) throws IOException {
    Path draft = target.resolveSibling(".schedwright-" + UUID.randomUUID() + ".tmp");
    try {
      begin(draft);
      if (Files.exists(target)) {
        keepPermissions(target, draft);
      }
      stream(draft, content);
      try (var channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      end(draft);
    }
  }

  private static void keepPermissions(Path target, Path draft) throws IOException {
    if (!Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    if (target.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
    }
  }

  private static void stream(Path file, Content content) throws IOException {
    try (var out =
        new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.WRITE), 1 << 16)) {
      content.writeTo(out);
    }
  }

  public static void createFolder(Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw InputException.of("create the folder", folder, e);
    }
  }
}
