package org.schedwright.traces.archive.internal;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.schedwright.model.Durations;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;
import org.schedwright.traces.ProblemKind;

/** The comments of one SWF file. Keys may repeat, be indented, and have remarks after the value. */
final class SwfHeader {
  private static final Pattern COMMENT =
      Pattern.compile("[\\s\"]*;\\s*(\\w+)\\s*:\\s*(.*?)[\\s\",;]*", Pattern.DOTALL);
  private static final Pattern WHOLE = Pattern.compile("(\\d{1,11})(?![\\d,.']\\d|\\d)");
  private static final Pattern NAMING = Pattern.compile("(\\d{1,9})\\s+([\\p{L}][^\\s]*)");
  private static final Set<String> KNOWN =
      Set.of("maxprocs", "maxjobs", "maxrecords", "maxnodes", "unixstarttime");
  private static final int MAX_LENGTH = 1000;
  private static final ProblemKind UNREADABLE =
      new ProblemKind("bad-header", "The header's value cannot be read. It was ignored.");
  private static final ProblemKind CONFLICT =
      new ProblemKind(
          "conflicting-header",
          "The header contradicts an earlier one. The earlier value was kept.");

  private final LogImport log;
  private final LogFile file;
  private final Map<Long, String> queues = new HashMap<>();
  private final Map<Long, String> partitions = new HashMap<>();
  private long origin = -1;
  private boolean jobsBegun;
  private int cores;

  SwfHeader(LogImport log, LogFile file) {
    this.log = log;
    this.file = file;
  }

  /** A spreadsheet may have put the comment in quotes. */
  static boolean isComment(String line) {
    for (int i = 0; i < line.length(); i++) {
      if (line.charAt(i) > ' ' && line.charAt(i) != '"') {
        return line.charAt(i) == ';';
      }
    }
    return false;
  }

  static boolean isKnown(String line) {
    Matcher comment = match(line);
    return comment.matches() && KNOWN.contains(comment.group(1).toLowerCase(Locale.ROOT));
  }

  private static Matcher match(String line) {
    return COMMENT.matcher(line).region(0, Math.min(line.length(), MAX_LENGTH));
  }

  void read(String line, long number) {
    Matcher comment = match(line);
    if (!comment.matches() || comment.group(2).isEmpty()) {
      return;
    }
    String value = comment.group(2);
    try {
      interpret(comment.group(1).toLowerCase(Locale.ROOT), value, number);
    } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
      file.report(UNREADABLE, number);
    }
  }

  private void interpret(String key, String value, long line) {
    switch (key) {
      case "maxprocs" -> setCores(Math.toIntExact(whole(value)), line);
      case "unixstarttime" -> setOrigin(whole(value) * Durations.SECOND, line);
      case "timezonestring" -> log.setZone(ZoneId.of(value.split("[\\s#]", 2)[0]));
      case "queue" -> name(queues, value);
      case "partition" -> name(partitions, value);
      case "computer" -> log.describe("Computer", value);
      case "installation" -> log.describe("Site", value);
      case "acknowledge" -> log.describe("Log provided by", value);
      default -> {
        // Other keys are remarks, or counts that are often stale.
      }
    }
  }

  private static long whole(String value) {
    Matcher number = WHOLE.matcher(value);
    return Long.parseLong(number.lookingAt() ? number.group(1) : "");
  }

  private void setCores(int stated, long line) {
    if (cores == 0) {
      cores = stated;
    } else if (cores != stated) {
      file.report(CONFLICT, line);
    }
  }

  private void setOrigin(long stated, long line) {
    if (!dated() && !jobsBegun) {
      origin = stated;
    } else if (origin != stated) {
      file.report(CONFLICT, line);
    }
  }

  /** Only a single word counts as a name; anything longer is a description. */
  private static void name(Map<Long, String> names, String value) {
    Matcher naming = NAMING.matcher(value);
    if (naming.matches()) {
      String name = naming.group(2);
      names.putIfAbsent(
          Long.valueOf(naming.group(1)),
          names.containsValue(name) ? name + "-" + naming.group(1) : name);
    }
  }

  boolean dated() {
    return origin >= 0;
  }

  long origin() {
    return Math.max(0, origin);
  }

  /** The origin for a job's times. It cannot change once a job has used it. */
  long originForJob() {
    jobsBegun = true;
    return origin();
  }

  /** 0 if not stated. */
  int cores() {
    return cores;
  }

  String queue(long number) {
    return queues.getOrDefault(number, Long.toString(number));
  }

  String partition(long number) {
    return partitions.getOrDefault(number, Long.toString(number));
  }
}
