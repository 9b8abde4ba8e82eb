package org.schedwright.traces.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.Problem;

/** The files of one site's description: those given, and those that they include. */
final class SiteFiles {
  /** The limit for one file, packed or not. */
  private static final long MAX_LINES = 500_000;

  private final List<Path> given;
  private final Map<Path, ReportedFile> files = new LinkedHashMap<>();
  private final Set<LogFile> included = new HashSet<>();

  SiteFiles(List<Path> given) {
    this.given = given;
  }

  static Member member(Path path) {
    try {
      return Members.plain(path, true);
    } catch (IOException e) {
      throw InputException.of("read", path, e);
    }
  }

  ReportedFile open(Path path) {
    return files.computeIfAbsent(
        path.toAbsolutePath().normalize(),
        file -> {
          requireShort(file);
          return new ReportedFile(member(file), StandardCharsets.UTF_8, Progress.NONE) {
            @Override
            public Optional<LogFile> named(String name) {
              return find(file, name);
            }
          };
        });
  }

  /** A copy of a site's files keeps their names, but hardly their folders. */
  private Optional<LogFile> find(Path from, String name) {
    String last = FilenameUtils.getName(name);
    Stream<Path> beside =
        (name.startsWith("/") ? Stream.of(last, name) : Stream.of(name, last))
            .map(from::resolveSibling);
    Optional<LogFile> found =
        Stream.concat(given.stream().filter(path -> path.endsWith(last)), beside)
            .filter(Files::isRegularFile)
            .filter(path -> !path.toAbsolutePath().normalize().equals(from))
            .findFirst()
            .map(this::open);
    found.ifPresent(included::add);
    return found;
  }

  boolean isIncluded(LogFile file) {
    return included.contains(file);
  }

  List<Path> paths() {
    return List.copyOf(files.keySet());
  }

  Stream<Problem> problems() {
    return files.values().stream().flatMap(ReportedFile::problems);
  }

  private static void requireShort(Path path) {
    var file = new ReportedFile(member(path), StandardCharsets.UTF_8, Progress.NONE);
    OpenFile.requireText(file);
    try {
      file.forEachLine(
          (line, number) -> {
            if (number > MAX_LINES) {
              throw new InputException(
                  path.getFileName()
                      + " has more than "
                      + Unit.count(MAX_LINES, "line")
                      + ", which is the limit.");
            }
          });
    } catch (IOException e) {
      throw InputException.of("read", path, e);
    }
  }
}
