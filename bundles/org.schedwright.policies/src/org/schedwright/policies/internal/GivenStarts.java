package org.schedwright.policies.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Replays a schedule that was made elsewhere, such as by a policy in Python. */
public final class GivenStarts extends AbstractPlugin implements Step {
  private static final CSVFormat FORMAT = CSVFormat.DEFAULT.builder().setHeader().get();
  private static final Setting<String> FILE =
      Setting.text("file", "Schedule", "")
          .orFile()
          .naming(
              (text, aliases) ->
                  aliases.file(
                      "csv",
                      read(text).stream()
                          .map(Start::line)
                          .collect(Collectors.joining("", "row,submit,start\n", ""))))
          .help(
              "A CSV file with the columns row, submit and start. Rows of the workload count from 0, and times are seconds on the log's clock.");

  private record Start(int row, long submit, long time) {
    String line() {
      return row + "," + submit / Durations.SECOND + "," + time / Durations.SECOND + "\n";
    }
  }

  public GivenStarts() {
    super(
        "given-starts",
        "Start as given",
        "Starts each job at the time that a file gives, or as soon after it as there is room.",
        FILE);
  }

  @Override
  public Stage stage() {
    return Stage.START;
  }

  private static List<Start> read(String file) {
    try (CSVParser rows = CSVParser.parse(Path.of(file), StandardCharsets.UTF_8, FORMAT)) {
      return rows.stream()
          .map(
              row ->
                  new Start(
                      Integer.parseInt(row.get("row")),
                      Long.parseLong(row.get("submit")) * Durations.SECOND,
                      Long.parseLong(row.get("start")) * Durations.SECOND))
          .toList();
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw new InputException(
          "Cannot read the schedule \""
              + file
              + "\". It must be a CSV file of whole numbers, with the columns row, submit and start.",
          e);
    }
  }

  @Override
  public void install(Site site, Settings settings) {
    List<Start> starts = read(settings.get(FILE));
    Map<Integer, Integer> places = new HashMap<>();
    starts.forEach(start -> places.putIfAbsent(start.row, places.size()));
    if (places.size() < starts.size()) {
      throw new InputException("The schedule " + settings.get(FILE) + " starts a job twice.");
    }
    // Jobs that are due together start in the order of the file, which decides their nodes.
    SortedMap<Integer, Integer> due = new TreeMap<>();
    site.onAdmission(
        job ->
            Optional.of("the given schedule does not start it")
                .filter(reason -> !places.containsKey(job)));
    site.onArrival(
        job -> {
          int place = places.getOrDefault(job, 0);
          if (starts.get(place).submit != site.jobs().arrival(job)
              || site.jobs().arrival(job) > starts.get(place).time) {
            throw new InputException(
                "The schedule "
                    + settings.get(FILE)
                    + " was made for other jobs: job "
                    + site.jobs().id(job)
                    + " arrives at another time here. Make it again for this workload.");
          }
          site.alarm(() -> due.put(place, job)).set(starts.get(place).time);
        });
    site.onRemoval(job -> places.remove(job));
    site.onPass(() -> due.values().removeIf(job -> !places.containsKey(job) || start(site, job)));
  }

  private static boolean start(Site site, int job) {
    boolean fits = site.isAllowed(job) && site.fits(job);
    if (fits) {
      site.start(job);
    }
    return fits;
  }
}
