package org.schedwright.simulator.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.schedwright.model.Durations;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Site;

/** Where the steps of a policy attach to a site. A hook that no step uses is an empty array. */
abstract class Hooks implements Site {
  final List<IntFunction<Optional<String>>> admissions = new ArrayList<>();
  IntConsumer[] arrivals = {};
  IntConsumer[] starts = {};
  IntConsumer[] endings = {};
  IntConsumer[] corrections = {};
  Runnable[] passes = {};
  private IntPredicate[] limits = {};

  private static <T> T[] with(T[] hooks, T hook) {
    T[] more = Arrays.copyOf(hooks, hooks.length + 1);
    more[hooks.length] = hook;
    return more;
  }

  static void tell(IntConsumer[] hooks, int job) {
    for (IntConsumer hook : hooks) {
      hook.accept(job);
    }
  }

  @Override
  public void onAdmission(IntFunction<Optional<String>> objection) {
    admissions.add(objection);
  }

  @Override
  public void onArrival(IntConsumer hook) {
    arrivals = with(arrivals, hook);
  }

  @Override
  public void onStart(IntConsumer hook) {
    starts = with(starts, hook);
  }

  @Override
  public void onEnd(IntConsumer hook) {
    endings = with(endings, hook);
  }

  @Override
  public void onCorrection(IntConsumer hook) {
    corrections = with(corrections, hook);
  }

  @Override
  public void onPass(Runnable hook) {
    passes = with(passes, hook);
  }

  @Override
  public void limit(IntPredicate allowed) {
    limits = with(limits, allowed);
  }

  @Override
  public boolean isAllowed(int job) {
    for (IntPredicate limit : limits) {
      if (!limit.test(job)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void every(long period, Runnable action) {
    if (period < Durations.SECOND) {
      throw new IllegalArgumentException("A site's period is at least a second");
    }
    onPass(
        new Runnable() {
          private long ticked = Long.MIN_VALUE;
          private final Alarm alarm =
              alarm(
                  () -> {
                    ticked = now();
                    if (queue().size() > 0) {
                      action.run();
                    }
                  });

          @Override
          public void run() {
            // Jobs may have joined an empty queue exactly on a tick.
            long from = ticked == now() ? now() + 1 : now();
            if (queue().size() > 0) {
              alarm.set(from + Math.floorMod(-from, period));
            }
          }
        });
  }
}
