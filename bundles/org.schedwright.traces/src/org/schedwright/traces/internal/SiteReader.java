package org.schedwright.traces.internal;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.Unit;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.SiteFormat;

/** Recognises a site's configuration files, and reads them. */
public final class SiteReader {
  /** The limit for one file, packed or not. */
  private static final long MAX_LINES = 500_000;

  private final Plugins plugins;

  public SiteReader(Plugins plugins) {
    this.plugins = plugins;
  }

  /** Empty for a log, a folder, or a file that cannot be read. */
  public Optional<SiteFormat> formatOf(Path file) {
    try {
      return Files.isRegularFile(file) ? recognise(open(file)) : Optional.empty();
    } catch (InputException unreadable) {
      return Optional.empty();
    }
  }

  private Optional<SiteFormat> recognise(ReportedFile file) {
    List<String> head = file.head();
    return plugins.all(SiteFormat.class).stream()
        .filter(format -> format.recognises(head))
        .findFirst();
  }

  private static ReportedFile open(Path file) {
    List<Member> members = Member.of(file);
    if (members.size() != 1) {
      throw new InputException(file + " is not one file.");
    }
    return new ReportedFile(members.get(0), StandardCharsets.UTF_8, Progress.NONE);
  }

  public SiteFormat.Description read(List<Path> paths, List<PartConfig> parts) {
    List<ReportedFile> files = paths.stream().map(SiteReader::open).toList();
    List<SiteFormat> formats =
        files.stream()
            .map(
                file ->
                    recognise(file)
                        .orElseThrow(
                            () ->
                                new InputException(
                                    file.name()
                                        + " is not among the site descriptions that Schedwright"
                                        + " reads: "
                                        + plugins.all(SiteFormat.class).stream()
                                            .map(Plugin::help)
                                            .collect(Collectors.joining(" ")))))
            .distinct()
            .toList();
    if (formats.size() != 1) {
      throw new InputException("The files must all be of one batch system.");
    }
    try {
      for (ReportedFile file : files) {
        requireShort(file);
      }
      List<ReportedFile> unread = paths.stream().map(SiteReader::open).toList();
      SiteFormat.Description site = formats.get(0).read(List.copyOf(unread), parts);
      Stream<String> problems =
          unread.stream()
              .flatMap(ReportedFile::problems)
              .map(
                  problem ->
                      problem.file()
                          + ", line "
                          + problem.where(5)
                          + ": "
                          + problem.kind().description());
      return new SiteFormat.Description(
          site.parts(),
          site.steps(),
          Stream.concat(problems, site.notModelled().stream()).toList());
    } catch (IOException e) {
      throw InputException.of("read", paths.get(0), e);
    }
  }

  private static void requireShort(LogFile file) throws IOException {
    file.forEachLine(
        (line, number) -> {
          if (number > MAX_LINES) {
            throw new InputException(
                file.name()
                    + " has more than "
                    + Unit.count(MAX_LINES, "line")
                    + ", which is the limit.");
          }
        });
  }
}
