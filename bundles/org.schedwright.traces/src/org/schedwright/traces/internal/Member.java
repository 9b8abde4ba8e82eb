package org.schedwright.traces.internal;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.BoundedInputStream;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.traces.ProblemKind;

/**
 * A file, or an entry of an archive.
 *
 * @param entry empty for a file of its own
 * @param size in bytes, as the source gives them
 * @param stored the bytes of the whole file
 * @param chosen false if it only lies in a folder or archive that the user chose
 * @param isText false for a workbook or a Parquet file, whose source gives {@link RowText}
 * @param source the bytes as stored, which may be compressed
 */
record Member(
    Path file,
    String entry,
    long size,
    long stored,
    boolean chosen,
    boolean isText,
    IOSupplier<InputStream> source) {
  private static final long MAX_BYTES = 32L << 30;

  /** Logs pack to a fifth or a hundredth. One that packs better than this is mere repetition. */
  private static final int MAX_EXPANSION = 1000;

  /** Up to this size, any expansion is harmless. */
  private static final long SMALL_BYTES = 64L << 20;

  private static final int HEAD_BYTES = 1 << 18;
  private static final Set<String> PACKED =
      Set.of(
          CompressorStreamFactory.GZIP,
          CompressorStreamFactory.BZIP2,
          CompressorStreamFactory.XZ,
          CompressorStreamFactory.LZ4_FRAMED,
          CompressorStreamFactory.Z);

  /**
   * The text that stands for a table of another kind is ours, so the user's choice does not apply.
   */
  Charset charset(Charset chosenCharset) {
    return isText ? chosenCharset : StandardCharsets.UTF_8;
  }

  String name() {
    return file.getFileName() + (entry.isEmpty() ? "" : "/" + entry);
  }

  /** What the file holds that its text does not. */
  Optional<ProblemKind> omission() {
    if (isText) {
      return Optional.empty();
    }
    try (var text = (RowText) source.get()) {
      return text.omission();
    } catch (IOException e) {
      throw InputException.of("read", file, e);
    }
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
    BoundedInputStream packed = BoundedInputStream.builder().setInputStream(source.get()).get();
    try {
      var buffered = new BufferedInputStream(packed, 1 << 16);
      return new UnpackedStream(
          unpacked(buffered),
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

  private static InputStream unpacked(InputStream in) throws IOException {
    String packing = packing(in);
    if (packing.equals(CompressorStreamFactory.ZSTANDARD)) {
      return ZstdBytes.of(in);
    }
    return PACKED.contains(packing)
        ? new CompressorStreamFactory(true).createCompressorInputStream(packing, in)
        : in;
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
