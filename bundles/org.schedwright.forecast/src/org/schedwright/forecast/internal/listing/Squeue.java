package org.schedwright.forecast.internal.listing;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.schedwright.charts.Lettering;
import org.schedwright.model.InputException;
import org.schedwright.model.LogClock;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.Values;

/** Reads squeue's output, as text with bars between the columns or as JSON. */
final class Squeue {
  private static final String COMMAND =
      "squeue --all --array --noheader -o '%i|%u|%a|%P|%q|%T|%V|%S|%l|%M|%C|%D|%m|%Q|%r|%E|%f|%v|%N|%j'";
  private static final long MOST_BYTES = 512L << 20;

  /** The headings of the command's columns, which stand for them where the file has none. */
  private static final List<String> COLUMNS =
      List.of(
          "JOBID USER ACCOUNT PARTITION QOS STATE SUBMIT_TIME START_TIME TIME_LIMIT TIME CPUS NODES MIN_MEMORY PRIORITY REASON DEPENDENCY FEATURES RESERVATION NODELIST NAME"
              .split(" "));

  private static final Map<String, Field> TEXTS =
      Map.of(
          "USER",
          JobFields.USER,
          "ACCOUNT",
          JobFields.ACCOUNT,
          "PARTITION",
          JobFields.PARTITION,
          "QOS",
          JobFields.QOS,
          "DEPENDENCY",
          JobFields.DEPENDENCY,
          "FEATURES",
          JobFields.FEATURES,
          "RESERVATION",
          JobFields.RESERVATION,
          "NAME",
          JobFields.NAME);
  private static final Map<String, String> KEYS =
      Map.of(
          "user_name",
          "USER",
          "job_state",
          "STATE",
          "state_reason",
          "REASON",
          "resv_name",
          "RESERVATION",
          "node_count",
          "NODES");
  private static final Pattern GPUS = Pattern.compile("gres[/:]gpu=(\\d+)");

  private final Path file;
  private final LogClock clock;

  Squeue(Path file, LogClock clock) {
    this.file = file;
    this.clock = clock;
  }

  /** The jobs that run or wait. */
  List<Listed> read() {
    try {
      if (Files.size(file) > MOST_BYTES) {
        throw new InputException(
            file + " is larger than 512 MiB, the limit for a listing of the queue.");
      }
      String text =
          new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
              .replace("\uFEFF", "")
              .strip();
      return (text.startsWith("{") ? json(text) : rows(text))
          .stream()
              .filter(
                  row ->
                      row.getOrDefault("STATE", row.getOrDefault("ST", ""))
                          .matches(
                              "(?i)PENDING|PD|RUNNING|R|SUSPENDED|S|CONFIGURING|CF|REQUEUE.*|R[QHF]"))
              .map(this::job)
              .flatMap(Listed::tasks)
              .toList();
    } catch (IOException e) {
      throw InputException.of("read", file, e);
    }
  }

  private InputException unreadable(String why) {
    return new InputException(
        "Cannot read "
            + file.getFileName()
            + ": "
            + why
            + ". Make it with squeue --json, or with: "
            + COMMAND);
  }

  private List<Map<String, String>> rows(String text) {
    List<Map<String, String>> rows = new ArrayList<>();
    List<String> columns = COLUMNS;
    for (String line :
        text.lines()
            .map(String::strip)
            .filter(one -> !one.isEmpty() && !one.startsWith("CLUSTER:"))
            .toList()) {
      List<String> cells = Stream.of(line.split("\\|", columns.size())).map(String::strip).toList();
      List<String> headings =
          Stream.of(line.toUpperCase(Locale.ROOT).split("\\|")).map(String::strip).toList();
      if (headings.contains("JOBID") && headings.contains("SUBMIT_TIME")) {
        columns = headings;
      } else if (cells.size() < columns.size()
          || Collections.disjoint(columns, List.of("STATE", "ST"))) {
        throw unreadable(
            "a row lacks columns, as squeue's default output does ("
                + Lettering.shorten(line, 40)
                + ")");
      } else {
        Map<String, String> row = new HashMap<>();
        for (int i = 0; i < cells.size(); i++) {
          row.putIfAbsent(columns.get(i), cells.get(i));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /** Under the headings of the text form. */
  private List<Map<String, String>> json(String text) throws IOException {
    Map<String, Map<String, String>> jobs = new LinkedHashMap<>();
    Pattern value = Pattern.compile("/jobs/(\\d+)/(\\w+)(/0|/number|/set|/infinite)?");
    try (JsonParser parser = new JsonFactory().createParser(text)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        Matcher path =
            value.matcher(
                token.isScalarValue() ? parser.getParsingContext().pathAsPointer().toString() : "");
        if (path.matches()) {
          note(
              jobs.computeIfAbsent(path.group(1), unseen -> new HashMap<>()),
              path.group(2),
              String.valueOf(path.group(3)),
              parser.getText());
        }
      }
    } catch (JsonProcessingException e) {
      throw unreadable("its JSON is damaged or cut off");
    }
    if (!text.contains("\"jobs\"")
        || jobs.values().stream().anyMatch(job -> !job.containsKey("STATE"))) {
      throw unreadable("it is JSON, but not squeue's");
    }
    jobs.values().forEach(Squeue::complete);
    return List.copyOf(jobs.values());
  }

  private static void note(Map<String, String> job, String key, String part, String text) {
    String heading = KEYS.getOrDefault(key, key.toUpperCase(Locale.ROOT));
    if (part.equals("/set") && text.equals("false")
        || part.equals("/infinite") && text.equals("true")) {
      job.put(heading, "");
    } else if (!part.matches("/set|/infinite")) {
      // The list of nodes has the heading that the text gives their number.
      job.putIfAbsent(key.equals("nodes") ? "NODELIST" : heading, text.equals("null") ? "" : text);
    }
  }

  private static void complete(Map<String, String> job) {
    String array = job.getOrDefault("ARRAY_JOB_ID", "");
    String tasks = job.getOrDefault("ARRAY_TASK_STRING", "");
    job.put(
        "JOBID",
        array.matches("0?")
            ? job.getOrDefault("JOB_ID", "")
            : array
                + "_"
                + (tasks.isEmpty() ? job.getOrDefault("ARRAY_TASK_ID", "") : "[" + tasks + "]"));
    job.computeIfPresent("TIME_LIMIT", (key, minutes) -> minutes.isEmpty() ? "" : minutes + ":00");
    job.put("MIN_MEMORY", job.getOrDefault("MEMORY_PER_NODE", ""));
  }

  private long instant(String text) {
    return text.matches("(?i)|N/A|none|unknown|\\d+")
        ? Values.epoch(text.replaceAll("\\D", ""))
        : clock.parse(text.replace('T', ' '));
  }

  private Listed job(Map<String, String> row) {
    UnaryOperator<String> cell =
        heading -> row.getOrDefault(heading, "").replaceFirst("^\\(null\\)$", "");
    Map<Field, String> texts = new HashMap<>();
    TEXTS.forEach((heading, field) -> texts.put(field, cell.apply(heading)));
    long cores = Values.whole(cell.apply("CPUS"));
    long nodes = Values.whole(cell.apply("NODES").replaceFirst("-.*", ""));
    long memory = Values.times(Values.size(cell.apply("MIN_MEMORY"), Values.MIB), nodes);
    Matcher gpus = GPUS.matcher(cell.apply("TRES_REQ_STR") + cell.apply("TRES_ALLOC"));
    Map<Field, Long> numbers =
        new HashMap<>(
            Map.of(
                JobFields.CORES,
                cores,
                JobFields.NODES,
                nodes,
                JobFields.LIMIT,
                Values.clock(cell.apply("TIME_LIMIT")),
                JobFields.MEMORY,
                memory > 0 && cores > 0 ? memory / cores : 0,
                JobFields.GPUS,
                gpus.find() ? Values.whole(gpus.group(1)) : 0));
    numbers.values().removeIf(number -> number <= 0);
    long submit = instant(cell.apply("SUBMIT_TIME"));
    if (!Values.isKnown(submit)) {
      throw unreadable("job " + cell.apply("JOBID") + " has no submit time");
    }
    String priority = cell.apply("PRIORITY");
    return new Listed(
        cell.apply("JOBID"),
        row.getOrDefault("STATE", cell.apply("ST"))
            .matches("(?i)RUNNING|R|SUSPENDED|S|CONFIGURING|CF"),
        submit,
        instant(cell.apply("START_TIME")),
        Values.clock(cell.apply("TIME")),
        Values.number(priority, priority.contains(".") ? 1L << 32 : 1),
        cell.apply("REASON").replaceFirst("^None$", ""),
        numbers,
        texts);
  }
}
