package org.schedwright.traces.internal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;
import org.eclipse.jdt.annotation.NonNullByDefault;

/** Ends where a damaged file stops being readable, so that what came before is kept. */
@NonNullByDefault({})
final class UnpackedStream extends FilterInputStream {
  private final LongConsumer onRead;
  private long bytes;
  private boolean broken;

  /** Before each read, it tells how many bytes it has given. */
  UnpackedStream(InputStream in, LongConsumer onRead) {
    super(in);
    this.onRead = onRead;
  }

  boolean broken() {
    return broken;
  }

  @Override
  public int available() {
    return 0;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    onRead.accept(bytes);
    try {
      int count = broken ? -1 : in.read(buffer, offset, length);
      bytes += Math.max(0, count);
      return count;
    } catch (IOException e) {
      broken = true;
      return -1;
    }
  }
}
