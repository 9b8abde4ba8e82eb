package org.schedwright.export.internal;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.schedwright.charts.Figure;
import org.schedwright.export.FigureFormat;
import org.schedwright.export.TableFormat;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.AtomicFiles;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.table.DataTable;

/** The files to write to a folder. All are checked before the first is written. */
final class OutputFolder {
  private final Path folder;
  private final Map<Path, Consumer<Path>> files = new LinkedHashMap<>();

  OutputFolder(Path folder) {
    this.folder = folder;
  }

  void add(String name, Consumer<Path> writer) {
    files.put(folder.resolve(name), writer);
  }

  void csv(String name, Supplier<DataTable> table) {
    add(name + ".csv", file -> TableFormat.write(table.get(), file));
  }

  /** In every format. */
  void table(String name, DataTable table) {
    for (TableFormat format : TableFormat.values()) {
      add(name + "." + format.extension(), file -> TableFormat.write(table, file));
    }
  }

  /** In every format. */
  void figure(String name, Figure figure) {
    for (FigureFormat format : FigureFormat.values()) {
      add(name + "." + format.extension(), file -> FigureFormat.write(figure, file));
    }
  }

  void write(InputFiles inputs, Progress progress) {
    files.keySet().forEach(inputs::spare);
    double done = 0;
    for (Map.Entry<Path, Consumer<Path>> file : files.entrySet()) {
      progress.report(done++ / files.size());
      AtomicFiles.createFolder(file.getKey().resolveSibling(""));
      file.getValue().accept(file.getKey());
    }
  }
}
