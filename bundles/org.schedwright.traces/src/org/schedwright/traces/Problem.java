package org.schedwright.traces;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.table.Unit;

/** All cases of one kind in a log. It has at least one place. */
public record Problem(ProblemKind kind, List<Place> places) {
  public static final int MAX_LINES = 1000;

  /**
   * The cases in one file.
   *
   * @param lines where the first {@link Problem#MAX_LINES} of them are
   */
  public record Place(String file, long count, List<Long> lines) {
    /** The first few line numbers, such as "3, 17, 20 and 5 more". */
    String where(int most) {
      List<Long> shown = lines.subList(0, Math.min(most, lines.size()));
      return shown.stream().map(String::valueOf).collect(Collectors.joining(", "))
          + (count > shown.size() ? " and " + Unit.count(count - shown.size()) + " more" : "");
    }
  }

  /** One problem for each kind, in the order of first occurrence. */
  public static List<Problem> byKind(Stream<Problem> problems) {
    Map<ProblemKind, List<Place>> places = new LinkedHashMap<>();
    problems.forEach(
        problem ->
            places
                .computeIfAbsent(problem.kind, unseen -> new ArrayList<>())
                .addAll(problem.places));
    return places.entrySet().stream()
        .map(entry -> new Problem(entry.getKey(), List.copyOf(entry.getValue())))
        .toList();
  }

  public long count() {
    return places.stream().mapToLong(Place::count).sum();
  }

  /** The file's name, or such as "91 files". */
  public String files() {
    return places.size() == 1 ? places.get(0).file : Unit.count(places.size(), "file");
  }

  /** The first few lines, and with several files the first few of those. */
  public String where(int most) {
    if (places.size() == 1) {
      return places.get(0).where(most);
    }
    return places.stream()
            .limit(most)
            .map(place -> place.file + ": " + place.where(Math.min(3, most)))
            .collect(Collectors.joining("; "))
        + (places.size() > most ? "; and " + Unit.count(places.size() - most, "more file") : "");
  }
}
