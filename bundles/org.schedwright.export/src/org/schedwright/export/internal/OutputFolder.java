package org.schedwright.export.internal;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.schedwright.charts.Figure;
import org.schedwright.export.FigureFormat;
import org.schedwright.export.TableFormat;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.AtomicFiles;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.table.DataTable;

/** The files to write to a folder. All are checked before the first is written. */
final class OutputFolder {
  private final Path folder;
  private final Map<Path, Consumer<Path>> files = new LinkedHashMap<>();

  private final Set<String> formats;

  /**
   * The formats are extensions. Tables, or charts, of which none is named are written in all of
   * theirs but Parquet.
   */
  OutputFolder(Path folder, Set<String> formats) {
    this.folder = folder;
    this.formats = formats;
  }

  private <F> List<F> chosen(F[] all, Function<F, String> extension) {
    List<F> named =
        Stream.of(all).filter(format -> formats.contains(extension.apply(format))).toList();
    return named.isEmpty()
        ? Stream.of(all).filter(format -> format != TableFormat.PARQUET).toList()
        : named;
  }

  void add(String name, Consumer<Path> writer) {
    files.put(folder.resolve(name), writer);
  }

  void csv(String name, Supplier<DataTable> table) {
    add(name + ".csv", file -> TableFormat.write(table.get(), file));
    if (formats.contains(TableFormat.PARQUET.extension())) {
      add(name + ".parquet", file -> TableFormat.write(table.get(), file));
    }
  }

  void table(String name, DataTable table) {
    for (TableFormat format : chosen(TableFormat.values(), TableFormat::extension)) {
      add(name + "." + format.extension(), file -> TableFormat.write(table, file));
    }
  }

  void figure(String name, Figure figure) {
    for (FigureFormat format : chosen(FigureFormat.values(), FigureFormat::extension)) {
      add(name + "." + format.extension(), file -> FigureFormat.write(figure, file));
    }
  }

  void write(InputFiles inputs, Progress progress) {
    files.keySet().forEach(inputs::spare);
    var done = new AtomicInteger();
    // A figure is drawn by one thread at a time, so its formats are kept apart.
    List<Path> order =
        files.keySet().stream()
            .sorted(
                Comparator.comparing(
                    file ->
                        !file.toString().endsWith(".html")
                            + file.toString().replaceFirst(".*\\.", "")))
            .toList();
    order.stream()
        .map(file -> file.resolveSibling(""))
        .distinct()
        .forEach(AtomicFiles::createFolder);
    Parallel.run(
        order.size(),
        Parallel.cores(),
        i -> {
          progress.report((double) done.getAndIncrement() / order.size());
          Objects.requireNonNull(files.get(order.get(i))).accept(order.get(i));
        });
  }
}
