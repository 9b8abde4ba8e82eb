package org.schedwright.simulator;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;

/**
 * The plug-ins of one of a broker's queues: they order its jobs, match them with sites, and revise
 * the decisions.
 */
public final class Route {
  /** Narrows a job's sites. It is not asked once none is left. */
  @FunctionalInterface
  public interface Matcher {
    void narrow(int job, Candidates candidates);
  }

  /** May refuse a decision, which leaves the job for the next cycle. */
  @FunctionalInterface
  public interface Reviser {
    boolean allows(int job, int site);
  }

  /** Hears of a decision that stands. */
  @FunctionalInterface
  public interface Witness {
    void matched(int job, int site);
  }

  private final List<Runnable> cycleHooks = new ArrayList<>();
  private final List<IntToDoubleFunction> keys = new ArrayList<>();
  private final List<IntPredicate> gates = new ArrayList<>();
  private final List<Matcher> matchers = new ArrayList<>();
  private final List<Reviser> revisers = new ArrayList<>();
  private final List<Witness> witnesses = new ArrayList<>();
  private IntUnaryOperator parents = job -> Jobs.NONE;

  public void onCycle(Runnable hook) {
    cycleHooks.add(hook);
  }

  /** By rising key. A later key comes before an earlier one. */
  public void orderBy(IntToDoubleFunction key) {
    keys.add(key);
  }

  /** Holds back the jobs for which the test is false. */
  public void onlyWhen(IntPredicate ready) {
    gates.add(ready);
  }

  /**
   * Names the job that each one waits for, or {@link Jobs#NONE}. Until that is over, a dispatcher
   * need not ask whether it is ready.
   */
  public void follow(IntUnaryOperator parents) {
    this.parents = parents;
  }

  public int parentOf(int job) {
    return parents.applyAsInt(job);
  }

  public void matchBy(Matcher matcher) {
    matchers.add(matcher);
  }

  public void reviseBy(Reviser reviser) {
    revisers.add(reviser);
  }

  public void onMatch(Witness witness) {
    witnesses.add(witness);
  }

  /** For the dispatcher: begins a cycle, and orders its jobs. */
  public void beginCycle(List<Integer> jobs) {
    cycleHooks.forEach(Runnable::run);
    keys.forEach(key -> jobs.sort(Comparator.comparingDouble(key::applyAsDouble)));
  }

  public boolean isReady(int job) {
    return gates.isEmpty() || gates.stream().allMatch(gate -> gate.test(job));
  }

  public void narrow(int job, Candidates candidates) {
    for (int i = 0; i < matchers.size() && candidates.size() > 0; i++) {
      matchers.get(i).narrow(job, candidates);
    }
  }

  /** True if the decision stands. */
  public boolean confirm(int job, int site) {
    boolean stands =
        revisers.isEmpty() || revisers.stream().allMatch(reviser -> reviser.allows(job, site));
    if (stands) {
      witnesses.forEach(witness -> witness.matched(job, site));
    }
    return stands;
  }
}
