package org.schedwright.model;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs numbered tasks on all cores. */
public final class Parallel {
  private Parallel() {}

  public static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  /** Returns when all are done. After a failure no task begins, and the failure is thrown here. */
  public static void run(int tasks, int threads, IntConsumer task) {
    var next = new AtomicInteger();
    Runnable worker =
        () -> {
          try {
            for (int number = next.getAndIncrement();
                number < tasks;
                number = next.getAndIncrement()) {
              task.accept(number);
            }
          } finally {
            next.set(tasks);
          }
        };
    CompletableFuture<?>[] workers =
        IntStream.range(0, Math.min(tasks, threads))
            .mapToObj(
                number ->
                    CompletableFuture.runAsync(
                        worker, work -> new Thread(work, "Schedwright worker " + number).start()))
            .toArray(CompletableFuture<?>[]::new);
    try {
      CompletableFuture.allOf(workers).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) e.getCause();
    }
  }
}
