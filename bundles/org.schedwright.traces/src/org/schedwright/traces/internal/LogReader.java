package org.schedwright.traces.internal;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Importer;

/** Recognises a log's format and runs its importer. */
public final class LogReader {
  private final Plugins plugins;

  public LogReader(Plugins plugins) {
    this.plugins = plugins;
  }

  public Log read(LogSource source, Progress progress) {
    List<Member> members =
        source.files().stream().flatMap(file -> Member.of(file).stream()).toList();
    if (members.isEmpty()) {
      throw new InputException("There is no file to read in " + source.files() + ".");
    }
    var log = new RunningImport(source, members, progress);
    String format = source.importer().id();
    try {
      Importer importer =
          format.isEmpty()
              ? recognise(members, source.charset())
              : plugins.get(Importer.class, format);
      importer.read(log, new Settings(importer, source.importer().settings()));
      return log.finish(importer);
    } catch (IOException e) {
      throw InputException.of("read", log.current(), e);
    }
  }

  private Importer recognise(List<Member> members, Charset charset) {
    Importer first = recognise(members.get(0), charset);
    for (Member member : members.subList(1, members.size())) {
      Importer other = recognise(member, charset);
      if (other != first) {
        throw new InputException(
            "The files of one log must have one format, but "
                + members.get(0).name()
                + " is "
                + first.id()
                + " and "
                + member.name()
                + " is "
                + other.id()
                + ".");
      }
    }
    return first;
  }

  private Importer recognise(Member member, Charset charset) {
    String head = member.head(charset);
    if (head.isBlank()) {
      throw new InputException(member.name() + " is empty.");
    }
    List<String> lines = head.lines().toList();
    List<Importer> importers = plugins.all(Importer.class);
    Optional<Importer> surest =
        importers.stream()
            .filter(importer -> importer.confidence(lines) > 0)
            .max(Comparator.comparingDouble(importer -> importer.confidence(lines)));
    if (surest.isEmpty()) {
      throw new InputException(
          member.name()
              + " is not a job log in a format that Schedwright reads ("
              + importers.stream().map(Importer::id).collect(Collectors.joining(", "))
              + ")."
              + (head.indexOf(0) < 0
                  ? ""
                  : " It is not " + charset + " text: if it is UTF-16, give that encoding."));
    }
    return surest.get();
  }
}
