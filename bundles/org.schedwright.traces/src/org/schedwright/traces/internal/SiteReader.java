package org.schedwright.traces.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.SiteFormat;

/** Recognises a site's configuration files, and reads them. */
public final class SiteReader {
  /** A folder with more files is taken for a log, and not looked through. */
  private static final int MOST_IN_FOLDER = 100;

  private final Plugins plugins;

  public SiteReader(Plugins plugins) {
    this.plugins = plugins;
  }

  /** Empty for a log, a folder, or a file that cannot be read. */
  public Optional<SiteFormat> formatOf(Path file) {
    try {
      return Files.isRegularFile(file)
          ? recognise(
              new ReportedFile(SiteFiles.member(file), StandardCharsets.UTF_8, Progress.NONE))
          : Optional.empty();
    } catch (InputException unreadable) {
      return Optional.empty();
    }
  }

  private static List<Path> list(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> !file.getFileName().toString().startsWith("."))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw InputException.of("read", folder, e);
    }
  }

  private List<Path> descriptionsIn(Path folder) {
    List<Path> files = list(folder);
    return files.size() > MOST_IN_FOLDER
        ? List.of()
        : files.stream().filter(file -> formatOf(file).isPresent()).toList();
  }

  /** Some files and folders, told apart. */
  public record Sorted(List<Path> logs, List<Path> site) {}

  /**
   * A folder that describes a site stands for its files, but for a listing of the queue. Any other
   * is a log.
   */
  public Sorted sort(List<Path> paths) {
    var sorted = new Sorted(new ArrayList<>(), new ArrayList<>());
    for (Path path : paths) {
      List<Path> site =
          Files.isDirectory(path)
              ? descriptionsIn(path)
              : formatOf(path).stream().map(format -> path).toList();
      sorted.site.addAll(site);
      sorted.logs.addAll(
          Files.isDirectory(path) && !site.isEmpty()
              ? logsIn(path, site)
              : Stream.of(path).filter(file -> site.isEmpty()).toList());
    }
    return sorted;
  }

  /**
   * A listing of the queue is the log only where a site has no other. Other configuration files are
   * there to be included.
   */
  private static List<Path> logsIn(Path folder, List<Path> site) {
    List<Path> rest =
        list(folder).stream()
            .filter(file -> !site.contains(file) && !file.toString().endsWith(".conf"))
            .toList();
    List<Path> history =
        rest.stream().filter(file -> !file.toString().endsWith(".squeue")).toList();
    return history.isEmpty() ? rest : history;
  }

  /** The same source, with only the logs of each folder that describes a site. */
  public LogSource logsOf(LogSource source) {
    List<Path> logs =
        source.files().stream().anyMatch(Files::isDirectory)
            ? sort(source.files()).logs
            : List.of();
    return logs.isEmpty()
        ? source
        : new LogSource(logs, source.importer(), source.zone(), source.encoding());
  }

  private Optional<SiteFormat> recognise(LogFile file) {
    // A site's file in UTF-16 must be refused by name, and not be taken for a stray one.
    List<String> head =
        file.head().stream().map(line -> line.replaceAll("[\0\uFFFD]", "")).toList();
    return plugins.all(SiteFormat.class).stream()
        .filter(format -> format.recognises(head))
        .findFirst();
  }

  public SiteFormat.Description read(List<Path> paths, List<PartConfig> parts) {
    return read(paths, parts, file -> {});
  }

  /** It tells of each file that it has read, included ones too. */
  public SiteFormat.Description read(
      List<Path> named, List<PartConfig> parts, Consumer<Path> used) {
    List<Path> paths =
        named.stream()
            .flatMap(
                path -> Files.isDirectory(path) ? descriptionsIn(path).stream() : Stream.of(path))
            .toList();
    if (paths.isEmpty()) {
      throw new InputException(named.get(0) + " holds no description of a site.");
    }
    var files = new SiteFiles(paths);
    List<LogFile> given = paths.stream().<LogFile>map(files::open).distinct().toList();
    List<LogFile> known = given.stream().filter(file -> recognise(file).isPresent()).toList();
    List<SiteFormat> formats =
        known.stream().flatMap(file -> recognise(file).stream()).distinct().toList();
    if (formats.size() != 1) {
      throw formats.isEmpty()
          ? unknown(given.get(0))
          : new InputException("The files must all be of one batch system.");
    }
    try {
      SiteFormat.Description site = formats.get(0).read(known, parts);
      for (LogFile file : given) {
        if (!known.contains(file) && !files.isIncluded(file)) {
          throw unknown(file);
        }
      }
      files.paths().forEach(used);
      List<PluginConfig> installed =
          site.steps().stream()
              .filter(step -> plugins.find(Plugin.class, step.id()).isPresent())
              .toList();
      Stream<String> lacking =
          site.steps().stream()
              .filter(step -> !installed.contains(step))
              .map(step -> "The step \"" + step.id() + "\", whose plug-in is not installed");
      Stream<String> problems =
          files
              .problems()
              .map(
                  problem ->
                      problem.files()
                          + ", line "
                          + problem.where(5)
                          + ": "
                          + problem.kind().description());
      return new SiteFormat.Description(
          site.parts(),
          installed,
          Stream.of(problems, lacking, site.notModelled().stream())
              .flatMap(lines -> lines)
              .toList());
    } catch (IOException e) {
      throw InputException.of("read", paths.get(0), e);
    }
  }

  private InputException unknown(LogFile file) {
    return new InputException(
        file.name()
            + " is not among the site descriptions that Schedwright reads: "
            + plugins.all(SiteFormat.class).stream()
                .map(Plugin::help)
                .collect(Collectors.joining(" ")));
  }
}
