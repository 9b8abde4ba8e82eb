package org.schedwright.study.internal.sweep;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Unit;

/**
 * Finished runs on disk. Each process appends to a file of its own, a line for each run, so that
 * tasks on many hosts need no lock. A line that was cut off is passed over, and its run is made
 * again.
 */
final class Journal {
  private static final String EXTENSION = ".runs";
  private static final String METRIC = "metric";
  private static final String RUN = "run";
  private static final String END = "end";

  private final Path file;
  private final Map<Metric, Integer> declared = new HashMap<>();

  Journal(Path folder) {
    file = folder.resolve(UUID.randomUUID() + EXTENSION);
  }

  synchronized void write(String key, SweepTable.Point run) {
    try {
      List<Object> line = new ArrayList<>(List.of(RUN, key, run.problem()));
      for (Map.Entry<Metric, Double> value : run.metrics().entrySet()) {
        Field field = value.getKey().field();
        if (declared.putIfAbsent(value.getKey(), declared.size()) == null) {
          append(
              List.of(
                  METRIC,
                  field.id(),
                  field.label(),
                  field.unit(),
                  value.getKey().better(),
                  field.help()));
        }
        line.addAll(List.of(declared.getOrDefault(value.getKey(), 0), value.getValue()));
      }
      append(line);
    } catch (IOException e) {
      throw InputException.of("write", file, e);
    }
  }

  private void append(List<Object> cells) throws IOException {
    AtomicFiles.createFolder(file.getParent());
    Files.writeString(
        file,
        CSVFormat.DEFAULT.format(
                Stream.concat(cells.stream(), Stream.of(END))
                    .map(cell -> cell.toString().replaceAll("\\R", " "))
                    .toArray())
            + "\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  /** All that any process has written to the folder. */
  static void read(Path folder, BiConsumer<String, SweepTable.Point> runs) {
    if (!Files.isDirectory(folder)) {
      return;
    }
    try (Stream<Path> files = Files.list(folder)) {
      for (Path one :
          files
              .filter(path -> path.toString().endsWith(EXTENSION) && Files.isRegularFile(path))
              .toList()) {
        List<Metric> metrics = new ArrayList<>();
        try (var lines =
            new BufferedReader(
                new InputStreamReader(Files.newInputStream(one), StandardCharsets.UTF_8))) {
          lines
              .lines()
              .filter(line -> line.endsWith("," + END))
              .forEach(line -> parse(one, line, metrics, runs));
        }
      }
    } catch (IOException e) {
      throw InputException.of("read", folder, e);
    }
  }

  private static void parse(
      Path source, String line, List<Metric> metrics, BiConsumer<String, SweepTable.Point> runs) {
    try (CSVParser parser = CSVParser.parse(line, CSVFormat.DEFAULT)) {
      CSVRecord cells = parser.getRecords().get(0);
      if (cells.get(0).equals(METRIC)) {
        metrics.add(
            new Metric(
                cells.get(1),
                cells.get(2),
                Unit.valueOf(cells.get(3)),
                Metric.Better.valueOf(cells.get(4)),
                cells.get(5)));
        return;
      }
      Map<Metric, Double> values = new LinkedHashMap<>();
      for (int cell = 3; cell + 2 < cells.size(); cell += 2) {
        values.put(
            metrics.get(Integer.parseInt(cells.get(cell))), Double.valueOf(cells.get(cell + 1)));
      }
      runs.accept(cells.get(1), new SweepTable.Point(values, Map.of(), cells.get(2)));
    } catch (IOException
        | UncheckedIOException
        | IllegalArgumentException
        | IndexOutOfBoundsException e) {
      throw new InputException(source + " is damaged. Delete it, and its runs are made again.", e);
    }
  }
}
