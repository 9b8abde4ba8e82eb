package org.schedwright.traces.internal;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipFile;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.ProxyInputStream;
import org.schedwright.model.InputException;

/**
 * A file, or an entry of a zip file.
 *
 * @param entry empty for a file of its own
 * @param size in bytes, as {@link #open} gives them
 */
record Member(Path file, String entry, long size) {
  private static final int HEAD_BYTES = 1 << 18;
  private static final Set<String> PACKED =
      Set.of(
          CompressorStreamFactory.GZIP, CompressorStreamFactory.BZIP2, CompressorStreamFactory.XZ);

  static List<Member> of(Path file) {
    try {
      long size = Files.size(file);
      if (!Files.isRegularFile(file)) {
        throw new IOException(
            Files.isDirectory(file) ? "it is a folder" : "it is a pipe or device, not a file");
      }
      if (!FilenameUtils.getExtension(file.toString()).equalsIgnoreCase("zip")) {
        return List.of(new Member(file, "", size));
      }
      try (var zip = new ZipFile(file.toFile())) {
        return zip.stream()
            .filter(entry -> !entry.isDirectory() && !entry.getName().startsWith("__MACOSX/"))
            .map(entry -> new Member(file, entry.getName(), entry.getSize()))
            .toList();
      }
    } catch (IOException e) {
      throw InputException.of("read", file, e);
    }
  }

  String name() {
    return file.getFileName() + (entry.isEmpty() ? "" : "/" + entry);
  }

  /** The bytes as stored, which may be compressed. */
  InputStream open() throws IOException {
    if (entry.isEmpty()) {
      return Files.newInputStream(file);
    }
    var zip = new ZipFile(file.toFile());
    return new ProxyInputStream(zip.getInputStream(zip.getEntry(entry))) {
      @Override
      public void close() throws IOException {
        zip.close();
      }
    };
  }

  static UnpackedStream unpack(InputStream stored) throws IOException {
    var buffered = new BufferedInputStream(stored, 1 << 16);
    String packing = packing(buffered);
    return new UnpackedStream(
        PACKED.contains(packing)
            ? new CompressorStreamFactory(true).createCompressorInputStream(packing, buffered)
            : buffered);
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
    try (InputStream stored = open();
        UnpackedStream in = unpack(stored)) {
      String head = new String(in.readNBytes(HEAD_BYTES), charset);
      if (head.isEmpty() && in.broken()) {
        throw new IOException("it is damaged or cut off");
      }
      return LineReader.withoutByteOrderMark(head);
    } catch (IOException e) {
      throw InputException.of("read", file, e);
    }
  }
}
