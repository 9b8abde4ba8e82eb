package org.schedwright.study.internal.ask;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;

/**
 * The progress of work whose number of stages is not known beforehand. Each takes a part of what is
 * left.
 */
final class Stages {
  /** About so many tasks are expected to follow any stage. */
  private static final double MORE = 8;

  private final Progress progress;
  private final AtomicReference<Double> left = new AtomicReference<>(1.0);

  Stages(Progress progress) {
    this.progress = progress;
  }

  /** It moves nothing, but can still cancel. */
  Progress quiet() {
    return part -> progress.report(1 - left.get());
  }

  /** On all cores. */
  void run(int tasks, BiConsumer<Integer, Progress> task) {
    double before = left.getAndUpdate(part -> part * MORE / (tasks + MORE));
    var done = new AtomicInteger();
    Parallel.run(
        tasks,
        Parallel.cores(),
        i -> {
          task.accept(
              i, part -> progress.report(1 - before + before * done.get() / (tasks + MORE)));
          done.incrementAndGet();
        });
  }
}
