package org.schedwright.study.internal.sweep;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.model.plugin.Metric;

/**
 * The figures that cost too much to work out for a sweep that does not name them.
 *
 * @param record true for the distances from the record
 * @param kinds of groups, by their ids
 * @param metrics the ids of those to give for each group, in lower case
 */
record Extras(boolean record, SortedSet<String> kinds, SortedSet<String> metrics) {
  private static final List<String> USUAL =
      List.of("meanwait", "p95wait", "meanboundedslowdown", "dropped", "gpuhours");

  /** For the metrics that a sweep names, and the kind of group that it asks for. */
  static Extras of(List<String> named, String kind) {
    var extras =
        new Extras(
            named.stream().anyMatch(id -> id.toLowerCase(Locale.ROOT).startsWith("record")),
            new TreeSet<>(Set.of(kind.toLowerCase(Locale.ROOT))),
            new TreeSet<>(USUAL));
    named.stream()
        .map(id -> id.toLowerCase(Locale.ROOT).split("[" + Groups.OF + ":]"))
        .filter(words -> words.length > 2)
        .forEach(
            words -> {
              extras.metrics.add(words[0]);
              extras.kinds.add(words[1]);
            });
    return extras;
  }

  Map<Metric, Double> measure(FilteredResults results) {
    Map<Metric, Double> values =
        new LinkedHashMap<>(record ? Fidelity.of(results).metrics() : Map.of());
    Groups.KINDS.stream()
        .filter(kind -> kinds.contains(kind.id().toLowerCase(Locale.ROOT)))
        .forEach(
            kind ->
                values.putAll(
                    Groups.of(results, kind)
                        .metrics(
                            kind,
                            0,
                            metric -> metrics.contains(metric.id().toLowerCase(Locale.ROOT)))));
    return values;
  }
}
