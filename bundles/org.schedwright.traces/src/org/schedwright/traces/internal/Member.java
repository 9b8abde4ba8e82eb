package org.schedwright.traces.internal;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.zip.ZipFile;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;

/**
 * A file, or an entry of a zip file.
 *
 * @param entry empty for a file of its own
 * @param size in bytes, as {@link #open} gives them
 * @param stored the bytes of the whole file
 * @param chosen false if it only lies in a folder or archive that the user chose
 */
record Member(Path file, String entry, long size, long stored, boolean chosen) {
  private static final long MAX_BYTES = 32L << 30;

  /** Logs pack to a fifth or a hundredth. One that packs better than this is mere repetition. */
  private static final int MAX_EXPANSION = 1000;

  /** Up to this size, any expansion is harmless. */
  private static final long SMALL_BYTES = 64L << 20;

  private static final int HEAD_BYTES = 1 << 18;
  private static final Set<String> PACKED =
      Set.of(
          CompressorStreamFactory.GZIP, CompressorStreamFactory.BZIP2, CompressorStreamFactory.XZ);

  static List<Member> of(Path path) {
    try {
      List<Member> members = new ArrayList<>();
      for (Path file : LogSource.filesIn(path)) {
        members.addAll(unzip(file, file.equals(path)));
      }
      return members;
    } catch (IOException e) {
      throw InputException.of("read", path, e);
    }
  }

  private static List<Member> unzip(Path file, boolean chosen) throws IOException {
    long size = Files.size(file);
    if (!Files.isRegularFile(file)) {
      throw new IOException("it is a pipe or device, not a file");
    }
    if (!hasExtension(file, "zip")) {
      return List.of(new Member(file, "", size, size, chosen));
    }
    try (var zip = new ZipFile(file.toFile())) {
      return zip.stream()
          .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/"))
          .map(entry -> new Member(file, entry.getName(), entry.getSize(), size, false))
          .toList();
    }
  }

  private static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith("." + extension);
  }

  boolean isWorkbook() {
    return hasExtension(file, "xlsx");
  }

  boolean hasMoreSheets() {
    if (!isWorkbook()) {
      return false;
    }
    try (var text = new SheetText(file)) {
      return text.sheetCount() > 1;
    } catch (IOException e) {
      throw InputException.of("read", file, e);
    }
  }

  /** A workbook's text is ours, so the user's choice does not apply to it. */
  Charset charset(Charset chosenCharset) {
    return isWorkbook() ? StandardCharsets.UTF_8 : chosenCharset;
  }

  String name() {
    return file.getFileName() + (entry.isEmpty() ? "" : "/" + entry);
  }

  /** The bytes as stored, which may be compressed. */
  private InputStream open() throws IOException {
    if (entry.isEmpty()) {
      return isWorkbook() ? new SheetText(file) : Files.newInputStream(file);
    }
    var zip = new ZipFile(file.toFile());
    return new ProxyInputStream(zip.getInputStream(zip.getEntry(entry))) {
      @Override
      public void close() throws IOException {
        zip.close();
      }
    };
  }

  /** Refuses a file in which so many packed bytes have proved to hold too many. */
  private void checkUnpacked(long packed, long bytes) {
    if (bytes > MAX_BYTES) {
      throw new InputException(name() + " holds more than 32 GiB, which is the limit.");
    }
    if (bytes > SMALL_BYTES && bytes > MAX_EXPANSION * packed) {
      throw new InputException(
          name()
              + " unpacks to more than 1,000 times its size, which is the limit. If it is a log, unpack it first.");
    }
  }

  UnpackedStream unpack(Progress progress) throws IOException {
    checkUnpacked(stored, size);
    BoundedInputStream packed = BoundedInputStream.builder().setInputStream(open()).get();
    try {
      var buffered = new BufferedInputStream(packed, 1 << 16);
      String packing = packing(buffered);
      return new UnpackedStream(
          PACKED.contains(packing)
              ? new CompressorStreamFactory(true).createCompressorInputStream(packing, buffered)
              : buffered,
          bytes -> {
            checkUnpacked(Math.min(stored, packed.getCount()), bytes);
            progress.report(Math.min(1, packed.getCount() / Math.max(1.0, size)));
          });
    } catch (IOException e) {
      packed.close();
      throw e;
    }
  }

  private static String packing(InputStream in) {
    try {
      return CompressorStreamFactory.detect(in);
    } catch (CompressorException plain) {
      return "";
    }
  }

  /** The start of the text, for recognising the format. */
  String head(Charset charset) {
    try (UnpackedStream in = unpack(Progress.NONE)) {
      String head = new String(in.readNBytes(HEAD_BYTES), charset(charset));
      if (head.isEmpty() && in.broken()) {
        throw new IOException("it is damaged or cut off");
      }
      return LineReader.withoutByteOrderMark(head);
    } catch (IOException e) {
      throw InputException.of("read", file, e);
    }
  }
}
