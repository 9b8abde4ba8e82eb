package org.schedwright.traces.slurm.internal;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.traces.Values;

/**
 * The tasks of an array that one row stands for, as in "123_[1-7:2,20%4]", or as a mask in
 * hexadecimal.
 *
 * @param throttle the most that may run at once, or {@link Values#MISSING}
 */
record ArrayRange(List<String> tasks, long throttle) {
  /** Slurm's own limit on the size of an array. */
  private static final int MAX_TASKS = 4_000_001;

  private static final Pattern PART =
      Pattern.compile("(\\d{1,7})(?:-(\\d{1,7})(?::([1-9]\\d{0,6}))?)?");

  /** From the text between the brackets. None if it is damaged or was clipped. */
  static Optional<ArrayRange> parse(String text) {
    if (text.matches("0[xX]\\p{XDigit}{1,1000000}(%\\d+)?")) {
      var bits = new BigInteger(StringUtils.substringBefore(text, "%").substring(2), 16);
      return of(
          IntStream.range(0, bits.bitLength())
              .filter(bits::testBit)
              .mapToObj(Integer::toString)
              .toList(),
          text);
    }
    List<String> tasks = new ArrayList<>();
    for (String part : StringUtils.substringBefore(text, "%").split(",")) {
      Matcher range = PART.matcher(part);
      if (!range.matches()) {
        return Optional.empty();
      }
      int first = Integer.parseInt(range.group(1));
      int last = Integer.parseInt(Objects.toString(range.group(2), range.group(1)));
      int step = Integer.parseInt(Objects.toString(range.group(3), "1"));
      if (last < first || tasks.size() + (last - first) / step >= MAX_TASKS) {
        return Optional.empty();
      }
      for (int task = first; task <= last; task += step) {
        tasks.add(Integer.toString(task));
      }
    }
    return of(tasks, text);
  }

  private static Optional<ArrayRange> of(List<String> tasks, String text) {
    return Optional.of(new ArrayRange(tasks, Values.whole(StringUtils.substringAfter(text, "%"))))
        .filter(range -> !tasks.isEmpty());
  }
}
