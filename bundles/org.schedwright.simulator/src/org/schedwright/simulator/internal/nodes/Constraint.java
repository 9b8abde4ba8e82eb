package org.schedwright.simulator.internal.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The node features that a job asks for, as Slurm reads them: from left to right, with parentheses
 * first.
 *
 * @param anywhere what each of the job's nodes must have
 * @param counts "red*2" asks that two of the nodes have red
 * @param alternatives "[a|b]" asks that all of the nodes have the same one of them
 */
record Constraint(
    Predicate<Set<String>> anywhere,
    List<Count> counts,
    List<Predicate<Set<String>>> alternatives) {
  static final Constraint NONE = new Constraint(features -> true, List.of(), List.of());

  record Count(Predicate<Set<String>> test, int nodes) {}

  private static final Pattern TOKEN =
      Pattern.compile("\\*\\d{1,9}|[\\[\\]()&,|]|[^\\[\\]()&,|*\\s]+");
  private static final int MOST_TOKENS = 400;

  static Constraint parse(String text) {
    Iterator<String> tokens =
        TOKEN.matcher(text).results().limit(MOST_TOKENS).map(MatchResult::group).iterator();
    var parts = new Constraint(NONE.anywhere, new ArrayList<>(), new ArrayList<>());
    return new Constraint(
        parts.sequence(tokens, new ArrayList<>()), parts.counts, parts.alternatives);
  }

  /** Up to the end or a closing bracket. It collects its terms. */
  private Predicate<Set<String>> sequence(
      Iterator<String> tokens, List<Predicate<Set<String>>> terms) {
    Predicate<Set<String>> before = NONE.anywhere;
    Predicate<Set<String>> all = before;
    boolean or = false;
    while (tokens.hasNext()) {
      String token = tokens.next();
      if (token.matches("[\\])]")) {
        break;
      }
      if (token.matches("[&,|]")) {
        or = token.equals("|");
      } else if (token.startsWith("*")) {
        count(terms, Integer.parseInt(token.substring(1)));
        all = before;
      } else {
        Predicate<Set<String>> term = term(token, tokens);
        terms.add(term);
        before = all;
        all = or ? all.or(term) : all.and(term);
      }
    }
    return all;
  }

  private void count(List<Predicate<Set<String>>> terms, int nodes) {
    if (!terms.isEmpty()) {
      counts.add(new Count(terms.remove(terms.size() - 1), nodes));
    }
  }

  private Predicate<Set<String>> term(String token, Iterator<String> tokens) {
    if (!token.matches("[\\[(]")) {
      return features -> features.contains(token);
    }
    List<Predicate<Set<String>>> terms = new ArrayList<>();
    Predicate<Set<String>> group = sequence(tokens, terms);
    if (token.equals("[") && terms.size() > 1) {
      alternatives.addAll(terms);
    }
    return group;
  }

  /** True if any of the suitable nodes will do, in any mix. */
  boolean isPlain() {
    return counts.isEmpty() && alternatives.isEmpty();
  }

  /** The ways to fill places in the given order that keep the counts and alternatives. */
  Stream<int[]> arrange(int[] order, IntFunction<Set<String>> features) {
    Stream<Predicate<Set<String>>> choices =
        alternatives.isEmpty() ? Stream.of(NONE.anywhere) : alternatives.stream();
    return choices
        .map(
            choice ->
                Arrays.stream(order).filter(place -> choice.test(features.apply(place))).toArray())
        .flatMap(places -> countedFirst(places, features).stream());
  }

  private Optional<int[]> countedFirst(int[] order, IntFunction<Set<String>> features) {
    Set<Integer> first = new LinkedHashSet<>();
    for (Count count : counts) {
      List<Integer> taken =
          Arrays.stream(order)
              .filter(place -> !first.contains(place) && count.test.test(features.apply(place)))
              .limit(count.nodes)
              .boxed()
              .toList();
      if (taken.size() < count.nodes) {
        return Optional.empty();
      }
      first.addAll(taken);
    }
    Arrays.stream(order).forEach(first::add);
    return Optional.of(first.stream().mapToInt(place -> place).toArray());
  }

  int countedNodes() {
    return counts.stream().mapToInt(Count::nodes).sum();
  }
}
