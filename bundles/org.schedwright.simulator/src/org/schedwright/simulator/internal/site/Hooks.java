package org.schedwright.simulator.internal.site;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.Durations;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.table.Field;
import org.schedwright.simulator.Alarm;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Where the steps of a policy attach to a site. A hook that no step uses is an empty array. */
abstract class Hooks implements Site {
  final List<IntFunction<Optional<String>>> admissions = new ArrayList<>();
  IntConsumer[] arrivals = {};
  IntConsumer[] starts = {};
  IntConsumer[] endings = {};
  IntConsumer[] corrections = {};
  IntConsumer[] removals = {};
  IntConsumer[] departures = {};
  Runnable[] passes = {};
  Runnable[] nodeChanges = {};
  public final Map<Field, IntToDoubleFunction> descriptions = new LinkedHashMap<>();

  /** Counts what may give a waiting job a chance: arrivals, ends and timers. */
  long events;

  /** The step that is being installed. */
  private Optional<Step> installing = Optional.empty();

  /** The step of each of {@link #passes}, and of each limit by its reason. */
  private final List<Optional<Step>> passOwners = new ArrayList<>();

  private final Map<String, Step> limitOwners = new HashMap<>();

  private Limit[] limits = {};

  private final Map<String, List<IntFunction<Optional<BindingLimit>>>> bindings = new HashMap<>();

  private boolean paced;
  private Holds holds = Holds.NOTHING;
  private IntPredicate shielded = job -> false;

  private record Limit(String reason, IntPredicate allowed, Hypothesis allowedWithout) {}

  /** An alarm that brings about a pass, and counts as no event. */
  abstract Alarm reminder();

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
  public void onRemoval(IntConsumer hook) {
    removals = with(removals, hook);
  }

  /** Tells of each job that has left for good, after the policy's own hooks. */
  public void onDeparture(IntConsumer hook) {
    departures = with(departures, hook);
  }

  @Override
  public void onCorrection(IntConsumer hook) {
    corrections = with(corrections, hook);
  }

  @Override
  public void onPass(Runnable hook) {
    passes = with(passes, hook);
    passOwners.add(installing);
  }

  /** The hooks and limits that follow are this step's. */
  void installing(Optional<Step> step) {
    installing = step;
  }

  /**
   * Tells of each step before its turn in a pass. A run that nobody watches does not pay for that.
   */
  public void beforeEachStep(Consumer<Step> listener) {
    for (int i = 0; i < passes.length; i++) {
      Runnable hook = passes[i];
      passes[i] =
          passOwners
              .get(i)
              .<Runnable>map(
                  step ->
                      () -> {
                        listener.accept(step);
                        hook.run();
                      })
              .orElse(hook);
    }
  }

  /** The step whose limit holds the job back. */
  public Optional<Step> holder(int job) {
    return Optional.ofNullable(limitOwners.get(limitOn(job)));
  }

  @Override
  public void onPass(long pause, Runnable hook) {
    paced |= pause > 0;
    onPass(
        pause == 0
            ? hook
            : new Runnable() {
              private final Alarm reminder = reminder();
              private long seen;
              private long next = Long.MIN_VALUE;

              @Override
              public void run() {
                if (events == seen || queue().size() == 0) {
                  return;
                }
                if (now() < next) {
                  reminder.set(next);
                  return;
                }
                seen = events;
                next = now() + pause;
                hook.run();
              }
            });
  }

  /** True if a step sits some passes out. */
  public boolean isPaced() {
    return paced;
  }

  @Override
  public void onNodeChange(Runnable hook) {
    nodeChanges = with(nodeChanges, hook);
  }

  @Override
  public void describe(Field field, IntToDoubleFunction value) {
    descriptions.put(field, value);
  }

  @Override
  public void protect(IntPredicate test) {
    shielded = shielded.or(test);
  }

  @Override
  public boolean isProtected(int job) {
    return shielded.test(job);
  }

  @Override
  public void limit(String reason, IntPredicate allowed) {
    limit(reason, allowed, (job, victims) -> allowed.test(job));
  }

  @Override
  public void limit(String reason, IntPredicate allowed, Hypothesis allowedWithout) {
    if (reason.isEmpty()) {
      throw new IllegalArgumentException("A limit needs a reason");
    }
    limits = with(limits, new Limit(reason, allowed, allowedWithout));
    holds = Holds.ANYTHING;
    installing.ifPresent(step -> limitOwners.putIfAbsent(reason, step));
  }

  @Override
  public void quota(String reason, IntPredicate allowed) {
    Holds after = holds == Holds.ANYTHING ? holds : Holds.QUOTAS;
    limit(reason, allowed);
    holds = after;
  }

  @Override
  public Holds holds() {
    return holds;
  }

  boolean passesLimitsWithout(int job, int[] victims) {
    return Arrays.stream(limits).allMatch(limit -> limit.allowedWithout.holds(job, victims));
  }

  boolean passesLimits(int job) {
    return limits.length == 0 || limitOn(job).isEmpty();
  }

  /** The reason of the first limit that holds the job back, or nothing. */
  public String limitOn(int job) {
    for (Limit limit : limits) {
      if (!limit.allowed.test(job)) {
        return limit.reason;
      }
    }
    return "";
  }

  @Override
  public void explainLimit(String reason, IntFunction<Optional<BindingLimit>> binding) {
    bindings.computeIfAbsent(reason, unseen -> new ArrayList<>()).add(binding);
  }

  /** The figure of that limit, if its step has explained it. */
  public Optional<BindingLimit> bindingLimit(int job) {
    return bindings.getOrDefault(limitOn(job), List.of()).stream()
        .flatMap(binding -> binding.apply(job).stream())
        .findFirst();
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
