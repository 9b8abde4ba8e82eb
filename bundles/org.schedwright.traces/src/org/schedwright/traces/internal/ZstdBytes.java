package org.schedwright.traces.internal;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.jdt.annotation.NonNullByDefault;

/** Unpacks Zstandard in plain Java. Its library is loaded only once such a file is met. */
@NonNullByDefault({})
final class ZstdBytes extends FilterInputStream {
  private ZstdBytes(InputStream packed) {
    super(new ZstdInputStream(packed));
  }

  static InputStream of(InputStream packed) {
    return new ZstdBytes(packed);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    try {
      return in.read(buffer, offset, length);
    } catch (MalformedInputException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new IOException(e);
    }
  }
}
