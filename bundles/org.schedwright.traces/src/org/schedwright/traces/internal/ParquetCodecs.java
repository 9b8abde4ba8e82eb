package org.schedwright.traces.internal;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.schedwright.model.InputException;

/** Unpacks Parquet's pages in plain Java. Its own codecs need Hadoop and native libraries. */
@NonNullByDefault({})
record ParquetCodecs(Path file) implements CompressionCodecFactory {
  private record Pages(CompressionCodecName codec) implements BytesInputDecompressor {
    @Override
    public BytesInput decompress(BytesInput page, int size) throws IOException {
      return switch (codec) {
        case UNCOMPRESSED -> page;
        case GZIP -> {
          try (var in = new GZIPInputStream(page.toInputStream())) {
            yield BytesInput.from(in.readNBytes(size));
          }
        }
        case SNAPPY -> unpack(new SnappyDecompressor(), page, size);
        case ZSTD -> unpack(new ZstdDecompressor(), page, size);
        case LZ4_RAW -> unpack(new Lz4Decompressor(), page, size);
        default -> throw new IllegalStateException(codec.name());
      };
    }

    private static BytesInput unpack(Decompressor codec, BytesInput page, int size)
        throws IOException {
      try (InputStream in = page.toInputStream()) {
        byte[] packed = in.readAllBytes();
        byte[] plain = new byte[size];
        return BytesInput.from(
            plain, 0, codec.decompress(packed, 0, packed.length, plain, 0, size));
      }
    }

    @Override
    public void decompress(ByteBuffer page, int packedSize, ByteBuffer plain, int size) {
      throw new UnsupportedOperationException("Pages are read on the heap");
    }

    @Override
    public void release() {
      // It holds nothing.
    }
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    if (!codec.name().matches("UNCOMPRESSED|GZIP|SNAPPY|ZSTD|LZ4_RAW")) {
      throw new InputException(
          file.getFileName()
              + " is packed with "
              + codec
              + ". Write it with snappy, zstd, gzip or lz4.");
    }
    return new Pages(codec);
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("Parquet is only read");
  }

  @Override
  public void release() {
    // It holds nothing.
  }
}
