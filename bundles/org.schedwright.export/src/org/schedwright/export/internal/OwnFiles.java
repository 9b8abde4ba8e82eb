package org.schedwright.export.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.schedwright.export.Texts;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.internal.files.OldCopies;

/**
 * The files that a command has written to a folder, by a hidden list there. Only those are ever
 * deleted. Anything else that is in the way goes to a folder beside it.
 */
final class OwnFiles {
  private static final String LIST = ".schedwright-";

  private final Path folder;
  private final Path list;
  private final InputFiles inputs;
  private final List<String> listed;
  private final Set<String> aside = new TreeSet<>();

  OwnFiles(Path folder, String command, InputFiles inputs) throws IOException {
    this.folder = folder;
    this.inputs = inputs;
    list = folder.resolve(LIST + command);
    listed = read(list);
  }

  /** A list is only text, so a name that leads out of the folder does not count. */
  private List<String> read(Path file) throws IOException {
    List<String> names = Files.isRegularFile(file) ? Files.readAllLines(file) : List.of();
    return names.stream()
        .filter(
            name ->
                name.matches("([a-z]+/)?[\\w+][\\w+.-]*")
                    && !Files.isSymbolicLink(folder.resolve(name).resolveSibling("")))
        .toList();
  }

  /** Has the files of another command moved aside, with some that it does not list. */
  void displace(String command, List<String> further) throws IOException {
    Path other = folder.resolve(LIST + command);
    if (Files.exists(other)) {
      aside.addAll(read(other));
      aside.addAll(further);
      aside.add(LIST + command);
    }
  }

  /**
   * Has these moved aside if the folder has no list, but the file by which an earlier export is
   * known.
   */
  void displaceUnlisted(String telling, List<String> names) {
    if (Files.notExists(list) && Files.exists(folder.resolve(telling))) {
      aside.addAll(names);
    }
  }

  /** The list is written last, so a file that is newer has been edited since. */
  private boolean isOurs(String name) throws IOException {
    Path file = folder.resolve(name);
    return listed.contains(name)
        && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && Files.getLastModifiedTime(file).compareTo(Files.getLastModifiedTime(list)) <= 0
        && !inputs.includes(file);
  }

  /**
   * Puts the draft's files in place of the earlier run's. The old ones go before the first new one
   * comes, and the list covers both meanwhile, so a kill leaves no mixture and nothing unlisted.
   *
   * @return the folder that anything was moved to
   */
  Optional<Path> replaceBy(Path draft, List<String> names) throws IOException {
    List<String> both = Stream.concat(listed.stream(), names.stream()).distinct().toList();
    for (String name : both) {
      if (!isOurs(name)) {
        aside.add(name);
      }
    }
    List<String> stale = listed.stream().filter(name -> !aside.contains(name)).toList();
    Optional<Path> moved = moveAside();
    write(both);
    for (String name : stale) {
      Files.deleteIfExists(folder.resolve(name));
    }
    for (String name : names) {
      Files.createDirectories(folder.resolve(name).resolveSibling(""));
      Files.move(draft.resolve(name), folder.resolve(name));
    }
    for (Path inner :
        stale.stream().map(name -> folder.resolve(name).resolveSibling("")).distinct().toList()) {
      if (!inner.equals(folder) && PathUtils.isEmptyDirectory(inner)) {
        Files.delete(inner);
      }
    }
    write(names);
    return moved;
  }

  private Optional<Path> moveAside() throws IOException {
    Optional<Path> old = Optional.empty();
    for (String name : aside) {
      Path file = folder.resolve(name);
      if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !inputs.includes(file)) {
        old = old.or(() -> OldCopies.names(folder).filter(Files::notExists).findFirst());
        Files.createDirectories(old.orElseThrow().resolve(name).resolveSibling(""));
        Files.move(file, old.orElseThrow().resolve(name));
      }
    }
    return old;
  }

  private void write(List<String> names) {
    Texts.write(names.stream().sorted().collect(Collectors.joining("\n", "", "\n")), list);
  }
}
