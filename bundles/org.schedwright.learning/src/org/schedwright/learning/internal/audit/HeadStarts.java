package org.schedwright.learning.internal.audit;

import java.util.List;
import java.util.stream.Collectors;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Aliases;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;

/** The head starts in a queue, which the audit and the replay share. */
public final class HeadStarts {
  public static final String ID = "head-start";
  public static final Setting<Double> PER_CORE =
      Setting.number("cores", "For each core", 0, -1e9, 1e9)
          .usually(-600, 600)
          .unit("s")
          .help("Below 0, narrow jobs come first.");
  public static final Setting<Double> PER_LIMIT =
      Setting.number("limit", "For each second of the limit", 0, -1e6, 1e6)
          .usually(-10, 10)
          .unit("s")
          .help("Below 0, short jobs come first.");
  public static final Setting<String> QUEUES =
      Setting.text("queues", "For queues", "")
          .naming(HeadStarts::disguised)
          .help(
              "Such as express=2 d, normal=6 h. Where the log has no queues, they are its partitions.");

  private final double perCore;
  private final double perLimit;

  /** By the queue's code plus one. */
  private final long[] ofQueue;

  /** The names are those of the log's queues, by code. */
  public HeadStarts(double perCore, double perLimit, String queues, List<String> names) {
    this.perCore = perCore;
    this.perLimit = perLimit;
    ofQueue = new long[names.size() + 1];
    for (String pair : Setting.names(queues)) {
      int sign = pair.lastIndexOf('=');
      if (sign < 0) {
        throw new InputException("Write the head start \"" + pair + "\" as a queue, = and a time.");
      }
      int code = names.indexOf(pair.substring(0, sign).strip());
      ofQueue[code + 1] = code < 0 ? 0 : Durations.parse(pair.substring(sign + 1));
    }
  }

  private static String disguised(String queues, Aliases aliases) {
    return Setting.names(queues).stream()
        .filter(pair -> pair.contains("="))
        .map(
            pair ->
                aliases.of(JobFields.QUEUE, pair.substring(0, pair.lastIndexOf('=')).strip())
                    + pair.substring(pair.lastIndexOf('=')))
        .collect(Collectors.joining(", "));
  }

  /** In milliseconds, as is the limit. */
  public long headStart(int cores, long limit, int queue) {
    return ofQueue[queue + 1] + (long) (perCore * cores * Durations.SECOND + perLimit * limit);
  }
}
