package org.schedwright.traces.internal;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Importer;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;

/** Recognises a log's format and runs its importer. */
public final class LogReader {
  private final Plugins plugins;

  public LogReader(Plugins plugins) {
    this.plugins = plugins;
  }

  /** The importer for a log, with the files that it is to read and the stray ones beside them. */
  private record Plan(Importer importer, List<Member> members, List<Member> strays) {}

  public Log read(LogSource source, Progress progress) {
    try (var members = new Members(progress)) {
      return read(source, plan(source, members), progress);
    }
  }

  private static Log read(LogSource source, Plan plan, Progress progress) {
    // Values late in a log can prove that earlier ones were misread. Each spelling is corrected
    // once at most.
    LogSource spelt = source;
    while (true) {
      var log = new RunningImport(spelt, plan.members, plan.strays, progress);
      try {
        plan.importer.read(log, new Settings(plan.importer, source.importer().settings()));
        Optional<LogSource> corrected = log.endReading();
        if (corrected.isEmpty()) {
          return log.finish(plan.importer);
        }
        spelt = corrected.get();
      } catch (IOException e) {
        throw InputException.of("read", log.current(), e);
      }
    }
  }

  /** The importer that the source names, or else the one that is surest of its files. */
  public Importer importer(LogSource source) {
    try (var members = new Members(Progress.NONE)) {
      return plan(source, members).importer;
    }
  }

  /** The importer's settings as a form offers them for this log. */
  public List<Setting<?>> settings(LogSource source) {
    try (var members = new Members(Progress.NONE)) {
      Plan plan = plan(source, members);
      return plan.importer.settingsFor(plan.members.get(0).head(source.charset()).lines().toList());
    }
  }

  /** The first lines of the log, in cells as far as its importer can tell them. */
  public List<List<String>> firstRows(LogSource source, int most) {
    try (var members = new Members(Progress.NONE)) {
      Plan plan = plan(source, members);
      return plan
          .importer
          .cells(plan.members.get(0).head(source.charset()).lines().toList())
          .stream()
          .limit(most)
          .toList();
    }
  }

  private Plan plan(LogSource source, Members members) {
    List<Member> all = source.files().stream().flatMap(file -> members.in(file).stream()).toList();
    if (all.isEmpty()) {
      throw new InputException(
          "There is no file to read in "
              + source.files().stream().map(Path::toString).collect(Collectors.joining(", "))
              + ".");
    }
    String format = source.importer().id();
    List<Importer> candidates =
        format.isEmpty()
            ? plugins.all(Importer.class)
            : List.of(plugins.get(Importer.class, format));
    Map<Member, Importer> recognised = new LinkedHashMap<>();
    for (Member member : all) {
      Optional<Importer> importer =
          !format.isEmpty() && (member.chosen() || all.size() == 1)
              ? Optional.of(candidates.get(0))
              : surest(member, candidates, source.charset(), all.size() == 1);
      importer.ifPresent(found -> recognised.put(member, found));
    }
    if (recognised.isEmpty()) {
      throw unrecognised(all.get(0), source.charset());
    }
    checkOneFormat(recognised);
    return new Plan(
        recognised.values().iterator().next(),
        List.copyOf(recognised.keySet()),
        all.stream().filter(member -> !recognised.containsKey(member)).toList());
  }

  private Optional<Importer> surest(
      Member member, List<Importer> candidates, Charset charset, boolean alone) {
    String head = member.head(charset);
    List<String> lines = head.lines().toList();
    Optional<Importer> surest = Optional.empty();
    // Among other files, a mere table is more likely a stray than a log.
    double highest = alone || member.chosen() ? 0 : 0.15;
    for (Importer importer : head.isBlank() ? List.<Importer>of() : candidates) {
      double confidence = importer.confidence(lines);
      if (confidence > highest) {
        highest = confidence;
        surest = Optional.of(importer);
      }
      if (highest >= 1) {
        break;
      }
    }
    if (surest.isEmpty() && member.chosen() && !head.isBlank()) {
      throw unrecognised(member, charset);
    }
    return surest;
  }

  private static void checkOneFormat(Map<Member, Importer> recognised) {
    Map.Entry<Member, Importer> first = recognised.entrySet().iterator().next();
    recognised.forEach(
        (member, importer) -> {
          if (importer != first.getValue()) {
            throw new InputException(
                "The files of one log must have one format, but "
                    + first.getKey().name()
                    + " is "
                    + first.getValue().id()
                    + " and "
                    + member.name()
                    + " is "
                    + importer.id()
                    + ".");
          }
        });
  }

  private InputException unrecognised(Member member, Charset charset) {
    String head = member.head(charset);
    if (head.startsWith("PAR1") || head.startsWith("PK\3\4")) {
      return new InputException(
          member.name()
              + " is a Parquet file, workbook or zip file that is packed once more, or misnamed. Unpack it, or give it its usual ending.");
    }
    return new InputException(
        head.isBlank()
            ? member.name() + " is empty."
            : member.name()
                + " is not a job log in a format that Schedwright reads ("
                + plugins.all(Importer.class).stream()
                    .map(Importer::id)
                    .sorted()
                    .collect(Collectors.joining(", "))
                + ")."
                + (head.indexOf(0) < 0
                    ? ""
                    : " It is not " + charset + " text." + LineReader.TRY_UTF_16));
  }
}
