package org.schedwright.model;

import java.text.ChoiceFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The grammar of the product's sentences. */
public final class Words {
  private static final double[] NONE_ONE_MANY = {0, 1, 2};

  private Words() {}

  /** The form of a verb or pronoun that goes with a count, such as "is" or "are". */
  public static String agreeing(long count, String singular, String plural) {
    return new ChoiceFormat(NONE_ONE_MANY, new String[] {plural, singular, plural}).format(count);
  }

  /** Such as "a, b and c". */
  public static String list(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  /** A clause as a sentence, with its capital and full stop. */
  public static String sentence(String clause) {
    return StringUtils.capitalize(clause) + ".";
  }

  /** The name, or else the first of "name 2", "name 3" and so on that none of the others has. */
  public static String freeName(String name, Stream<String> others) {
    Set<String> taken = others.collect(Collectors.toSet());
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> number == 1 ? name : name + " " + number)
        .filter(candidate -> !taken.contains(candidate))
        .findFirst()
        .orElseThrow();
  }
}
