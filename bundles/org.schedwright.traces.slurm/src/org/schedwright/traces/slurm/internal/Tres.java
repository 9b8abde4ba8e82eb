package org.schedwright.traces.slurm.internal;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.traces.Values;

/**
 * A list of trackable resources, such as "cpu=8,mem=16G,node=2,gres/gpu:a100=4", or of the older
 * generic ones, such as "gpu:a100:4". What it lacks is {@link Values#MISSING}.
 */
public record Tres(long cpus, long memory, long nodes, long gpus, String gpuType) {
  static final Tres NONE = parse("");

  private static final String GPU = "gres/gpu";

  static Tres parse(String text) {
    Map<String, String> amounts = new TreeMap<>();
    for (String item : StringUtils.split(text.toLowerCase(Locale.ROOT), ',')) {
      amounts.put(StringUtils.substringBefore(item, "="), StringUtils.substringAfter(item, "="));
    }
    long typed = Values.MISSING;
    var types = new StringJoiner("+");
    for (Map.Entry<String, String> amount : amounts.entrySet()) {
      if (amount.getKey().startsWith(GPU + ":")) {
        typed = Values.plus(Values.first(typed, 0), count(amount.getValue()));
        types.add(amount.getKey().substring(GPU.length() + 1));
      }
    }
    // The untyped entry is the total, which the typed ones only break down.
    return new Tres(
        count(amounts.getOrDefault("cpu", "")),
        Values.size(amounts.getOrDefault("mem", ""), Values.MIB),
        count(amounts.getOrDefault("node", "")),
        Values.first(count(amounts.getOrDefault(GPU, "")), typed),
        types.toString());
  }

  /** The GPUs of a generic list, on one node. */
  public static Tres generic(String text) {
    return parse(
        Arrays.stream(StringUtils.split(text, ','))
            .map(
                item ->
                    "gres/"
                        + (item.matches(".*[:=]\\d+")
                                ? item.replaceFirst("[:=](\\d+)$", "=$1")
                                : item + "=1")
                            .replaceFirst("^gres[/:]", ""))
            .collect(Collectors.joining(",")));
  }

  /** Slurm shortens large counts as it does sizes, as in "2K". */
  public static long count(String text) {
    return text.isEmpty() || Character.isDigit(text.charAt(text.length() - 1))
        ? Values.whole(text)
        : Values.size(text, 1);
  }

  static boolean isWellFormed(String text) {
    String[] items = StringUtils.split(text, ',');
    return Arrays.stream(items)
            .filter(item -> item.contains("="))
            .map(item -> StringUtils.substringBefore(item, "="))
            .distinct()
            .count()
        == items.length;
  }
}
