package org.schedwright.traces.slurm.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.platform.Gpus;
import org.schedwright.traces.Values;

/**
 * A list of trackable resources, such as "cpu=8,mem=16G,node=2,gres/gpu:a100=4", or of the older
 * generic ones, such as "gpu:a100:4". What it lacks is {@link Values#MISSING}.
 *
 * @param slices the sevenths of a GPU that its GPUs come to, if any of them is a MIG instance
 * @param licences such as "solver:2"
 */
public record Tres(
    long cpus,
    long memory,
    long nodes,
    long gpus,
    String gpuType,
    long slices,
    long shards,
    long energy,
    String licences) {
  /** Slurm's marks for "not measured", in 64 bits with and without a sign. */
  private static final Set<String> NO_VALUE =
      Set.of("-2", "18446744073709551614", "18446744073709551615");

  /** Old databases hold the number that Slurm makes of the name "gpu". */
  private static final String ID_OF_GPU = "7696487";

  static final Tres NONE = parse("");
  private static final String GPU = "gres/gpu";
  private static final String LICENCE = "license/";

  static Map<String, String> items(String text) {
    Map<String, String> amounts = new TreeMap<>();
    for (String item : StringUtils.split(text.toLowerCase(Locale.ROOT), ',')) {
      String amount = StringUtils.substringAfter(item, "=");
      if (!NO_VALUE.contains(amount)) {
        amounts.put(StringUtils.substringBefore(item, "="), amount);
      }
    }
    return amounts;
  }

  /** Nothing in place of a mark for "not measured". */
  static String measured(String amount) {
    return NO_VALUE.contains(amount) ? "" : amount;
  }

  static Tres parse(String text) {
    Map<String, String> amounts = items(text);
    List<String> types = within(amounts, GPU + ":");
    ToLongFunction<String> count = key -> count(amounts.getOrDefault(key, ""));
    long typed =
        types.stream()
            .mapToLong(type -> count.applyAsLong(GPU + ":" + type))
            .reduce(Values::plus)
            .orElse(Values.MISSING);
    long slices =
        types.stream().allMatch(type -> sevenths(type) == Gpus.SLICES)
            ? Values.MISSING
            : types.stream()
                .mapToLong(
                    type -> Values.times(count.applyAsLong(GPU + ":" + type), sevenths(type)))
                .reduce(0, Values::plus);
    long shards =
        within(amounts, "gres/shard:").stream()
            .mapToLong(type -> count.applyAsLong("gres/shard:" + type))
            .reduce(Values::plus)
            .orElse(Values.MISSING);
    // The untyped entry is the total, which the typed ones only break down.
    return new Tres(
        count.applyAsLong("cpu"),
        Values.size(amounts.getOrDefault("mem", ""), Values.MIB),
        count.applyAsLong("node"),
        Values.first(count.applyAsLong(GPU), typed),
        String.join("+", types),
        slices,
        Values.first(count.applyAsLong("gres/shard"), shards),
        count.applyAsLong("energy"),
        within(amounts, LICENCE).stream()
            .map(name -> name + ":" + amounts.get(LICENCE + name))
            .collect(Collectors.joining(",")));
  }

  private static List<String> within(Map<String, String> amounts, String prefix) {
    return amounts.keySet().stream()
        .filter(key -> key.startsWith(prefix))
        .map(key -> key.substring(prefix.length()))
        .toList();
  }

  /** A MIG profile such as "a100_3g.20gb" names its size. */
  private static int sevenths(String type) {
    return type.matches("(.*\\D)?[1-7]g[._]\\d+gb.*")
        ? Integer.parseInt(type.replaceFirst(".*([1-7])g[._]\\d+gb.*", "$1"))
        : Gpus.SLICES;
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
                            .replaceFirst("^gres[/:]", "")
                            .replaceFirst("^" + ID_OF_GPU + "\\b", "gpu"))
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
