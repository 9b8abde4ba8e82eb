package org.schedwright.export.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.schedwright.charts.Figure;
import org.schedwright.export.FigureFormat;
import org.schedwright.export.TableFormat;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.table.DataTable;
import org.schedwright.study.internal.sweep.Runs;
import org.schedwright.study.internal.sweep.SweepFolder;

/**
 * The files of one run. They take the place of the run before, all together and only once all are
 * made.
 */
public final class OutputFolder {
  private static final String REPORT = "report.html";

  /** What an export has at its top. */
  private static final String EXPORTED =
      "charts|jobs|answers|sweeps|(brief|report|comparison|predictors|objectives|sites|repeats)\\.(html|pdf|csv|xlsx|json|parquet|tex)";

  /** Formats that come on top of the others. Naming only these narrows no chart's formats. */
  private static final Set<String> ADDITIONS = Set.of("parquet", "evalys", "tex");

  private final Path folder;
  private final Map<String, Consumer<Path>> files = new LinkedHashMap<>();

  private final Set<String> formats;

  /**
   * The formats are extensions. With none, all but Parquet are written. If none is a table's,
   * tables come in all of those.
   */
  public OutputFolder(Path folder, Set<String> formats) {
    this.folder = folder;
    this.formats = formats;
  }

  private List<TableFormat> tableFormats() {
    List<TableFormat> named =
        Stream.of(TableFormat.values())
            .filter(format -> formats.contains(format.extension()))
            .toList();
    return named.isEmpty()
        ? Stream.of(TableFormat.values()).filter(format -> format != TableFormat.PARQUET).toList()
        : named;
  }

  public void add(String name, Consumer<Path> writer) {
    files.put(name, writer);
  }

  void csv(String name, Supplier<DataTable> table) {
    add(name + ".csv", file -> TableFormat.write(table.get(), file));
    if (formats.contains(TableFormat.PARQUET.extension())) {
      add(name + ".parquet", file -> TableFormat.write(table.get(), file));
    }
  }

  void table(String name, DataTable table) {
    for (TableFormat format : tableFormats()) {
      add(name + "." + format.extension(), file -> TableFormat.write(table, file));
    }
  }

  void figure(String name, Figure figure) {
    figure(name, figure, FigureStyle.USUAL);
  }

  void figure(String name, Figure figure, FigureStyle style) {
    for (FigureFormat format : FigureFormat.values()) {
      if (ADDITIONS.containsAll(formats) || formats.contains(format.extension())) {
        add(name + "." + format.extension(), file -> FigureFiles.write(figure, style, file));
      }
    }
  }

  /**
   * Writes them.
   *
   * @param disguised true if nothing of an earlier sweep may stay either, since it has the names
   * @return what the user must be told
   */
  public List<String> write(InputFiles inputs, boolean disguised, Progress progress) {
    files.keySet().forEach(name -> inputs.spare(folder.resolve(name)));
    AtomicFiles.createFolder(folder);
    try {
      Path real = folder.toRealPath();
      var own = new OwnFiles(real, files.containsKey(REPORT) ? "export" : "sweep", inputs);
      if (files.containsKey(REPORT)) {
        own.displaceUnlisted(
            REPORT,
            Stream.ofNullable(real.toFile().list())
                .flatMap(Stream::of)
                .filter(name -> name.matches(EXPORTED))
                .toList());
      }
      if (disguised) {
        own.displace("sweep", List.of(SweepFolder.STUDY, Runs.FOLDER));
      }
      Path draft = draftFor(real);
      try {
        make(draft, progress);
        return own
            .replaceBy(draft, List.copyOf(files.keySet()))
            .map(
                old ->
                    "Some files in "
                        + folder
                        + " were in the way, and may not be ours to delete. They are now in "
                        + old
                        + ".")
            .stream()
            .toList();
      } finally {
        PathUtils.deleteDirectory(draft);
      }
    } catch (IOException e) {
      throw InputException.of("write to", folder, e);
    }
  }

  /**
   * Beside the folder where that is possible, so that a kill leaves nothing in it. What a kill has
   * left there goes now.
   */
  private static Path draftFor(Path folder) throws IOException {
    Path parent = folder.resolveSibling("");
    boolean beside =
        folder.getParent() != null
            && Files.isWritable(parent)
            && Files.getFileStore(parent).equals(Files.getFileStore(folder));
    Path draft =
        (beside ? parent : folder).resolve("." + folder.getFileName() + ".schedwright-draft");
    if (Files.isDirectory(draft, LinkOption.NOFOLLOW_LINKS)) {
      PathUtils.deleteDirectory(draft);
    }
    Files.createDirectory(draft);
    if (draft.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rwx------"));
    }
    return draft;
  }

  private void make(Path draft, Progress progress) {
    var done = new AtomicInteger();
    // A figure is drawn by one thread at a time, so its formats are kept apart.
    List<String> order =
        files.keySet().stream()
            .sorted(
                Comparator.comparing(
                    name -> !name.endsWith(".html") + name.replaceFirst(".*\\.", "")))
            .toList();
    order.stream()
        .map(name -> draft.resolve(name).resolveSibling(""))
        .distinct()
        .forEach(AtomicFiles::createFolder);
    Parallel.run(
        order.size(),
        Parallel.cores(),
        i -> {
          progress.report((double) done.getAndIncrement() / order.size());
          Objects.requireNonNull(files.get(order.get(i))).accept(draft.resolve(order.get(i)));
        });
  }
}
