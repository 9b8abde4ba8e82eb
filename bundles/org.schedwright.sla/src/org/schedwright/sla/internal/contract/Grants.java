package org.schedwright.sla.internal.contract;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.schedwright.model.Durations;
import org.schedwright.model.Lazy;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;

/** The class of each job during one run. */
final class Grants {
  private final Agreements agreed;
  private final Lazy<LongColumn> arrivals;
  private final boolean[] watched;
  private final int[] priorities;
  private final Map<Integer, Long> leaving = new HashMap<>();
  private int[] granted;
  private boolean enforced;

  static Grants none() {
    return new Grants(
        new Agreements(List.of(), new int[0], new int[0], false),
        () -> LongColumn.of(JobFields.SUBMIT, new long[0]));
  }

  Grants(Agreements agreed, Supplier<LongColumn> arrivals) {
    this.agreed = agreed;
    this.arrivals = new Lazy<>(arrivals);
    granted = agreed.asked();
    watched = new boolean[agreed.classes().size()];
    IntStream.range(0, watched.length)
        .forEach(i -> watched[i] = agreed.classes().get(i).terms().watched());
    priorities = agreed.classes().stream().mapToInt(ServiceClass::priority).toArray();
  }

  /** For a step that asks. */
  Grants enforce() {
    granted = enforced ? granted : granted.clone();
    enforced = true;
    return this;
  }

  List<ServiceClass> classes() {
    return agreed.classes();
  }

  int classOf(int job) {
    return job < 0 || job >= granted.length || granted[job] < 0 || watched[granted[job]]
        ? ServiceClass.NONE
        : granted[job];
  }

  int priority(int job) {
    int index = classOf(job);
    return index == ServiceClass.NONE ? 0 : priorities[index];
  }

  long promisedFrom(int job) {
    return Durations.floorToSecond(arrivals.get().get(job));
  }

  void grant(int job, int serviceClass) {
    granted[job] = serviceClass;
  }

  Agreements outcome() {
    return new Agreements(agreed.classes(), agreed.asked(), granted, enforced);
  }

  void ask(int job, int serviceClass) {
    agreed.asked()[job] = serviceClass;
    granted[job] = serviceClass;
  }

  int granted(int job) {
    return granted[job];
  }

  /** The job takes the outside offer, where it starts after a wait. */
  void leave(int job, long wait) {
    ask(job, Agreements.LEFT);
    leaving.put(job, wait);
  }

  Optional<Long> waitElsewhere(int job) {
    return Optional.ofNullable(leaving.get(job));
  }
}
