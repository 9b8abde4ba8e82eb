package org.schedwright.study.internal.ask;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;

/**
 * The progress of work whose number of stages is not known beforehand. Each takes a part of what is
 * left.
 */
final class Stages {
  /** The part of the progress that is left after each stage. */
  private static final double LEFT = 0.8;

  private final Progress progress;
  private final AtomicInteger begun = new AtomicInteger();

  Stages(Progress progress) {
    this.progress = progress;
  }

  /** It moves nothing, but can still cancel. */
  Progress quiet() {
    return part -> progress.report(1 - Math.pow(LEFT, begun.get()));
  }

  /** On all cores. */
  void run(int tasks, BiConsumer<Integer, Progress> task) {
    double left = Math.pow(LEFT, begun.getAndAdd(Integer.signum(tasks)));
    var done = new AtomicInteger();
    Parallel.run(
        tasks,
        Parallel.cores(),
        i -> {
          task.accept(
              i, part -> progress.report(1 - left + left * (1 - LEFT) * done.get() / tasks));
          done.incrementAndGet();
        });
  }
}
