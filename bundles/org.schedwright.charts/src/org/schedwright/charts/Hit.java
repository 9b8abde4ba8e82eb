package org.schedwright.charts;

import org.schedwright.analysis.Pick;

/** Something in a chart: its tooltip, and where a click on it leads. */
public sealed interface Hit {
  String tooltip();

  /** Something that leads nowhere. */
  record OfValue(String tooltip) implements Hit {}

  /** A bar or point that stands for jobs. */
  record OfJobs(String tooltip, Pick pick) implements Hit {}

  /** One job, by its key, in the named scenario. */
  record OfJob(String tooltip, String scenario, long key) implements Hit {}

  /** A point of a sweep, by its index. */
  record OfPoint(String tooltip, int point) implements Hit {}
}
