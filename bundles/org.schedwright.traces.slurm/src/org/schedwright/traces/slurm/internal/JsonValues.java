package org.schedwright.traces.slurm.internal;

import java.util.Map;
import java.util.StringJoiner;

/** The values of Slurm's JSON, which later versions wrap in an object or a list. */
public final class JsonValues {
  private JsonValues() {}

  /** Empty if it is not set or infinite. Older versions print their marks for those as numbers. */
  public static String of(Map<String, String> values, String path) {
    boolean unset =
        "false".equals(values.get(path + "/set")) || "true".equals(values.get(path + "/infinite"));
    String text =
        values.getOrDefault(
            path, values.getOrDefault(path + "/number", values.getOrDefault(path + "/0", "")));
    return unset || text.equals("4294967294") || text.equals("4294967295") ? "" : text;
  }

  /** The items of a list, with commas between them. Older versions print it so. */
  public static String list(Map<String, String> values, String path) {
    var items = new StringJoiner(",").setEmptyValue(values.getOrDefault(path, ""));
    for (int i = 0; values.containsKey(path + "/" + i); i++) {
      items.add(values.get(path + "/" + i));
    }
    return items.toString();
  }
}
