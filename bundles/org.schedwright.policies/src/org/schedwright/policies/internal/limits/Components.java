package org.schedwright.policies.internal.limits;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Starts the components of a heterogeneous job at one instant. */
public final class Components extends AbstractPlugin implements Step {
  public Components() {
    super(
        "components",
        "Heterogeneous jobs",
        "Starts the components of a heterogeneous job together, once there is room for each. Until then they block nobody.");
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  @Override
  public void install(Site site, Settings settings) {
    if (site.jobs().names(JobFields.WHOLE_JOB).isEmpty()) {
      return;
    }
    IntUnaryOperator wholes = site.jobs().codes(JobFields.WHOLE_JOB);
    Map<Integer, List<Integer>> waiting = new LinkedHashMap<>();
    var released = new BitSet();
    site.limit("its other components", job -> wholes.applyAsInt(job) < 0 || released.get(job));
    site.onArrival(
        job -> {
          if (wholes.applyAsInt(job) >= 0 && !released.get(job)) {
            waiting.computeIfAbsent(wholes.applyAsInt(job), unseen -> new ArrayList<>()).add(job);
          }
        });
    IntConsumer leave =
        job ->
            Optional.ofNullable(waiting.get(wholes.applyAsInt(job)))
                .ifPresent(parts -> parts.remove(Integer.valueOf(job)));
    site.onRemoval(leave);
    site.onStart(leave);
    site.onPass(
        () ->
            List.copyOf(waiting.keySet()).stream()
                .filter(
                    whole ->
                        start(site, List.copyOf(waiting.getOrDefault(whole, List.of())), released))
                .forEach(waiting::remove));
  }

  /** A component that finds its room taken by another starts as soon as it can. */
  private static boolean start(Site site, List<Integer> parts, BitSet released) {
    parts.forEach(released::set);
    if (parts.stream().allMatch(job -> site.isAllowed(job) && site.fits(job))
        && parts.stream().mapToInt(site.jobs()::cores).sum() <= site.freeCores()) {
      for (int job : parts) {
        if (site.isAllowed(job) && site.fits(job)) {
          site.start(job);
        }
      }
      return true;
    }
    parts.forEach(released::clear);
    return false;
  }
}
