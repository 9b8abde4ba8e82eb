package org.schedwright.benchmark.internal;

import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.swt.widgets.Display;

/** Measures how long the UI thread keeps a trivial request waiting. */
final class PauseMeter {
  private final AtomicLong longest = new AtomicLong();

  PauseMeter(Display display) {
    Executors.newSingleThreadScheduledExecutor()
        .scheduleWithFixedDelay(
            () -> {
              long before = System.nanoTime();
              display.syncExec(
                  () -> longest.accumulateAndGet(System.nanoTime() - before, Math::max));
            },
            0,
            4,
            TimeUnit.MILLISECONDS);
  }

  /** The longest pause since the last call, in milliseconds. */
  double take() {
    return longest.getAndSet(0) / 1e6;
  }
}
