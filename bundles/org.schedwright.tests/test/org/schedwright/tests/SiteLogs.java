package org.schedwright.tests;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.schedwright.model.Progress;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.internal.LogReader;

/** Records as batch systems write them. Times are seconds after {@link #ZERO}. */
public final class SiteLogs {
  /** 2024-03-14T00:00:00Z. */
  public static final long ZERO = 1_710_374_400;

  public static final String SACCT_HEADER =
      "JobID|User|Submit|Start|End|Elapsed|Timelimit|State|AllocCPUS|JobName\n";

  private SiteLogs() {}

  public static String iso(long time) {
    return Instant.ofEpochSecond(ZERO + time).toString().replace("Z", "");
  }

  /** A job of 100 s that waited 10 s. */
  public static String sacct(String id, long submit, int cores, String name) {
    return String.join(
            "|",
            id,
            "ann",
            iso(submit),
            iso(submit + 10),
            iso(submit + 110),
            "00:01:40",
            "01:00:00",
            "COMPLETED",
            "" + cores,
            name)
        + "\n";
  }

  public static String pbs(char type, String id, long start, long end, String more) {
    return "03/14/2024 00:00:00;%s;%s.srv;user=ann queue=q ctime=%d start=%d end=%d Resource_List.walltime=01:00:00 Exit_status=0 %s\n"
        .formatted(type, id, ZERO, start < 0 ? 0 : ZERO + start, ZERO + end, more);
  }

  /**
   * The 45 fields of Grid Engine, with instants in units of 1/perSecond. A start below 0 is none.
   */
  public static String gridEngine(int id, long start, long end, int slots, long perSecond) {
    String[] fields = new String[45];
    Arrays.fill(fields, "0");
    Map.of(
            1,
            "all.q",
            3,
            "staff",
            4,
            "ann",
            5,
            "job",
            6,
            id,
            32,
            "NONE",
            35,
            slots,
            40,
            "-l h_rt=3600",
            42,
            "NONE")
        .forEach((place, value) -> fields[place - 1] = value.toString());
    fields[8] = Long.toString(ZERO * perSecond);
    fields[9] = Long.toString(start < 0 ? 0 : (ZERO + start) * perSecond);
    fields[10] = Long.toString(start < 0 ? 0 : (ZERO + end) * perSecond);
    return String.join(":", fields) + "\n";
  }

  /** A JOB_FINISH record as far as the exit status. A start below 0 is none. */
  public static String lsf(int id, long start, long end, String host, String name) {
    return "\"JOB_FINISH\" \"7.06\" %d %d 501 0 1 %d 0 0 %d \"ann\" \"normal\" \"\" \"\" \"\" \"login\" \"/home\" \"\" \"\" \"\" \"f\" 0 1 \"%s\" %d 1.0 \"%s\" \"run\" %s\"\" \"default\" 0\n"
        .formatted(
            ZERO + end,
            id,
            ZERO,
            start < 0 ? 0 : ZERO + start,
            host,
            start < 0 ? 32 : 64,
            name,
            "0 ".repeat(19));
  }

  public static String classAd(int id, String... attributes) {
    return "ClusterId = %d\nProcId = 0\nOwner = \"ann\"\nQDate = %d\n%s\n\n"
        .formatted(id, ZERO, String.join("\n", attributes));
  }

  public static String jobcomp(int id, String name, String limit) {
    return "JobId=%d UserId=ann(501) GroupId=staff(20) Name=%s JobState=COMPLETED Partition=p TimeLimit=%s StartTime=%s EndTime=%s NodeList=n1 NodeCnt=1 ProcCnt=2 WorkDir=/home SubmitTime=%s\n"
        .formatted(id, name, limit, iso(10), iso(110), iso(0));
  }

  public static List<String> ids(Log log) {
    return IntStream.range(0, log.jobs().size()).mapToObj(log.jobs()::id).toList();
  }

  /** -1 where missing. */
  public static long[] numbers(Log log, Field field) {
    LongColumn column = log.jobs().longs(field);
    return IntStream.range(0, column.size())
        .mapToLong(row -> column.isMissing(row) ? -1 : column.get(row))
        .toArray();
  }

  public static long[] seconds(Log log, Field field) {
    return Fixtures.seconds(log.jobs().longs(field));
  }

  public static List<String> texts(Log log, Field field) {
    return Fixtures.texts(log.jobs().texts(field));
  }

  public static Log read(LogSource source) {
    return new LogReader(Fixtures.PLUGINS).read(source, Progress.NONE);
  }

  /** Every cell, by column. */
  public static Map<String, List<String>> cells(Log log) {
    JobTable jobs = log.jobs();
    return jobs.columns().stream()
        .collect(
            Collectors.toMap(
                column -> column.field().id().toLowerCase(Locale.ROOT),
                column ->
                    IntStream.range(0, jobs.size())
                        .mapToObj(
                            row ->
                                column instanceof TextColumn text
                                    ? text.get(row)
                                    : "" + column.number(row))
                        .toList()));
  }
}
