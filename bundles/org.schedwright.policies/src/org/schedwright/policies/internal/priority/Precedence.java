package org.schedwright.policies.internal.priority;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.platform.Qos;
import org.schedwright.simulator.Site;

/**
 * Where a site preempts by QOS, Slurm looks at a job before those that it may preempt, whatever
 * their priorities.
 */
public final class Precedence {
  /** More levels would not be exact in a priority. */
  static final int DEEPEST = 15;

  private final Map<Site, IntUnaryOperator> bySite = new IdentityHashMap<>();

  private Precedence() {}

  static Precedence of(Site site) {
    return site.shared(Precedence.class, Precedence::new);
  }

  /** The test says whether the first QOS may preempt the second. */
  public static void byQos(Site site, IntFunction<Qos> ofJob, BiPredicate<Qos, Qos> preempts) {
    List<Qos> all = site.machine().qos();
    Map<String, Integer> depths = new HashMap<>();
    for (int round = 0; round < DEEPEST; round++) {
      Map<String, Integer> before = Map.copyOf(depths);
      for (Qos lower : all) {
        all.stream()
            .filter(upper -> preempts.test(upper, lower))
            .forEach(
                upper ->
                    depths.merge(
                        lower.name(), before.getOrDefault(upper.name(), 0) + 1, Math::max));
      }
    }
    of(site).bySite.put(site, job -> depths.getOrDefault(ofJob.apply(job).name(), 0));
  }

  /** How many levels of QOS stand above the job's. */
  int depth(Site site, int job) {
    IntUnaryOperator depths = bySite.isEmpty() ? null : bySite.get(site);
    return depths == null ? 0 : depths.applyAsInt(job);
  }
}
