package org.schedwright.model.platform;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Unit;

/** Lists of hosts as Slurm writes them, such as "n[001-004,007],login". */
public final class HostList {
  public static final int MAX_HOSTS = 100_000;

  private static final Pattern ITEM = Pattern.compile("(?:[^,\\[\\]]++|\\[[^\\[\\]]*+\\])++");
  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");
  private static final Pattern NUMBERED = Pattern.compile("(.*?)(\\d{1,9})");

  private HostList() {}

  public static List<String> expand(String text) {
    if (!ITEM.matcher(text).replaceAll("").matches(",*")
        || text.chars().filter(letter -> letter == '[').count() > MAX_HOSTS) {
      throw malformed(text);
    }
    List<String> hosts = new ArrayList<>();
    ITEM.matcher(text).results().forEach(item -> expand("", item.group(), hosts, 0));
    return hosts;
  }

  private static void expand(String done, String rest, List<String> hosts, int depth) {
    int open = rest.indexOf('[');
    if (hosts.size() == MAX_HOSTS) {
      throw new InputException("A platform has at most " + Unit.count(MAX_HOSTS, "node") + ".");
    }
    if (open < 0) {
      hosts.add(done + rest);
      return;
    }
    int close = rest.indexOf(']');
    for (String part : rest.substring(open + 1, close).split(",", -1)) {
      Matcher range = RANGE.matcher(part);
      if (!range.matches() || depth > 5) {
        throw malformed(rest);
      }
      int first = Integer.parseInt(range.group(1));
      int last = Integer.parseInt(Objects.toString(range.group(2), range.group(1)));
      if (last < first) {
        throw malformed(rest);
      }
      for (int number = first; number <= last; number++) {
        expand(
            done + rest.substring(0, open) + padded(number, range.group(1).length()),
            rest.substring(close + 1),
            hosts,
            depth + 1);
      }
    }
  }

  private static String padded(int number, int width) {
    String digits = Integer.toString(number);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }

  private static InputException malformed(String text) {
    return new InputException(
        "\""
            + (text.length() > 60 ? text.substring(0, 59) + "…" : text)
            + "\" is not a list of hosts, such as n[1-4,7].");
  }

  /** Keeps the order. */
  public static String compress(List<String> hosts) {
    var text = new StringJoiner(",");
    for (int i = 0; i < hosts.size(); ) {
      Matcher first = NUMBERED.matcher(hosts.get(i));
      int count = 1;
      IntFunction<String> number =
          step -> padded(Integer.parseInt(first.group(2)) + step, first.group(2).length());
      while (first.matches()
          && i + count < hosts.size()
          && hosts.get(i + count).equals(first.group(1) + number.apply(count))) {
        count++;
      }
      text.add(
          count == 1
              ? hosts.get(i)
              : first.group(1) + "[" + first.group(2) + "-" + number.apply(count - 1) + "]");
      i += count;
    }
    return text.toString();
  }
}
