package org.schedwright.traces.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.utils.BoundedSeekableByteChannelInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;

/** Finds the files in folders and archives, which can be read until this is closed. */
final class Members implements AutoCloseable {
  private static final int TAR_HEADER = 512;
  private final List<Closeable> open = new ArrayList<>();
  private final Progress progress;

  Members(Progress progress) {
    this.progress = progress;
  }

  List<Member> in(Path path) {
    try {
      List<Member> members = new ArrayList<>();
      for (Path file : Folders.filesIn(path)) {
        members.addAll(inFile(file, file.equals(path)));
      }
      return members;
    } catch (IOException e) {
      throw InputException.of("read", path, e);
    }
  }

  /** The file itself, whatever it may hold. */
  static Member plain(Path file, boolean chosen) throws IOException {
    long size = Files.size(file);
    if (!Files.isRegularFile(file)) {
      throw new IOException("it is a pipe or device, not a file");
    }
    boolean workbook = hasExtension(file, "xlsx");
    if (workbook || isParquet(file)) {
      return new Member(
          file,
          "",
          size,
          size,
          chosen,
          false,
          () -> workbook ? new SheetText(file) : new ParquetText(file));
    }
    return new Member(file, "", size, size, chosen, true, () -> Files.newInputStream(file));
  }

  private static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith("." + extension);
  }

  private static boolean isParquet(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(5), StandardCharsets.ISO_8859_1).matches("PAR[1E]\\P{Alnum}");
    }
  }

  private List<Member> inFile(Path file, boolean chosen) throws IOException {
    Member whole = plain(file, chosen);
    if (!hasExtension(file, "zip") && !(whole.isText() && isTar(whole))) {
      return List.of(whole);
    }
    return (hasExtension(file, "zip") ? unzip(whole) : untar(whole))
        .stream()
            .filter(member -> !member.entry().matches("(.*/)?(__MACOSX/|\\.[^./]).*"))
            .sorted(Comparator.comparing(Member::entry))
            .toList();
  }

  private static boolean isTar(Member member) throws IOException {
    try (InputStream in = member.unpack(Progress.NONE)) {
      return new String(in.readNBytes(TAR_HEADER), StandardCharsets.ISO_8859_1)
          .startsWith("ustar", 257);
    }
  }

  private <T extends Closeable> T keep(T resource) {
    open.add(resource);
    return resource;
  }

  private List<Member> unzip(Member whole) throws IOException {
    // A name is in this code page unless its entry is flagged as UTF-8.
    ZipFile zip = keep(new ZipFile(whole.file().toFile(), Charset.forName("IBM437")));
    return zip.stream()
        .filter(entry -> !entry.isDirectory())
        .map(
            entry ->
                new Member(
                    whole.file(),
                    entry.getName(),
                    entry.getSize(),
                    whole.size(),
                    false,
                    true,
                    () -> zip.getInputStream(entry)))
        .toList();
  }

  /**
   * A tar file can only be read from its start, so its entries are copied once, into a file that
   * the system removes however this process ends.
   */
  private List<Member> untar(Member whole) throws IOException {
    FileChannel copy =
        keep(
            FileChannel.open(
                Files.createTempFile("schedwright", ".tar"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE));
    OutputStream out = keep(Channels.newOutputStream(copy));

    List<Member> members = new ArrayList<>();
    try (UnpackedStream bytes = whole.unpack(part -> progress.report(0));
        var tar = new TarArchiveInputStream(bytes)) {
      for (TarArchiveEntry entry = next(tar, whole); entry != null; entry = next(tar, whole)) {
        long from = copy.position();
        if (entry.isFile() && !entry.isSymbolicLink() && !entry.isLink()) {
          try (var content = new UnpackedStream(CloseShieldInputStream.wrap(tar), read -> {})) {
            content.transferTo(out);
          }
          long size = copy.position() - from;
          members.add(
              new Member(
                  whole.file(),
                  entry.getName(),
                  size,
                  whole.size(),
                  false,
                  true,
                  () -> new BoundedSeekableByteChannelInputStream(from, size, copy)));
          Folders.checkCount(members.size());
        }
      }
      if (bytes.broken()) {
        throw cutOff(whole);
      }
    }
    return members;
  }

  private static @Nullable TarArchiveEntry next(TarArchiveInputStream tar, Member whole) {
    try {
      return tar.getNextEntry();
    } catch (IOException damaged) {
      throw cutOff(whole);
    }
  }

  /** Entries come in no order, so what lies before the damage is no whole stretch of time. */
  private static InputException cutOff(Member archive) {
    return new InputException(
        archive.name()
            + " is damaged or cut off, so some of its files are lacking. Copy it again, or unpack it and open the folder.");
  }

  @Override
  public void close() {
    open.forEach(IOUtils::closeQuietly);
  }
}
