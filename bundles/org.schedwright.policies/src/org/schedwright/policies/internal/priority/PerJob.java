package org.schedwright.policies.internal.priority;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.simulator.Site;

/** A value for each job, worked out when it joins the queue. */
public final class PerJob {
  private double[] values = {};

  public PerJob(Site site, IntToDoubleFunction value) {
    site.onArrival(job -> set(job, value.applyAsDouble(job)));
  }

  private void set(int job, double value) {
    if (job >= values.length) {
      values = Arrays.copyOf(values, ColumnBuilder.capacity(job));
    }
    values[job] = value;
  }

  public double of(int job) {
    return values[job];
  }
}
