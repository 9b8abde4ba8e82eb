package org.schedwright.study.internal.disguise;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Aliases;
import org.schedwright.model.study.SourceFile;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.Workload;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.engine.LoadedLog;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.Problem;

/**
 * A copy of a study in which every name is an alias. Names are replaced on the way in, before
 * anything is simulated, so no table, chart or answer that is made of it can know one.
 */
public final class Disguise {
  /** Begins the paths of an importer's settings. */
  public static final String SOURCE = "workload.source.";

  /** The other facts of a log are what its site wrote about itself. */
  private static final Set<String> HARMLESS_FACTS = Set.of("Time zone", "Counted in", Log.JOINED);

  private final Engine reader;
  private final Pseudonyms names = new Pseudonyms();
  private final StudyAliases aliases;
  private final Study model;
  private final Engine engine;

  /** The real files, by the path that stands for them. No file is at that path. */
  private final Map<Path, List<Path>> logs = new HashMap<>();

  /** It takes the study over, and changes it. */
  public Disguise(Engine reader, Study model, Progress progress) {
    this.reader = reader;
    this.model = model;
    aliases = new StudyAliases(reader.plugins(), names);
    engine = new Engine(reader.plugins(), this::load);
    model.getWorkloads().stream()
        .sorted(Comparator.comparing(workload -> workload.getFiles().isEmpty()))
        .forEach(workload -> take(workload, progress));
    new Renaming(model, aliases).run();
    model.setName("Scheduling study");
    model.setNotes("The names of people, jobs and parts of the machine are disguised.");
  }

  private void take(Workload workload, Progress progress) {
    List<Path> files = Studies.source(workload).files();
    if (!files.isEmpty()) {
      SourceFile standIn = StudyFactory.eINSTANCE.createSourceFile();
      standIn.setPath(aliases.place("log-" + (logs.size() + 1)).toString());
      logs.put(Path.of(standIn.getPath()), files);
      workload.getFiles().clear();
      workload.getFiles().add(standIn);
    }
    try {
      engine.log(Studies.source(workload), progress);
    } catch (InputException unreadable) {
      // It is the problem of the scenarios on it, and has no names to give.
      return;
    }
  }

  private LoadedLog load(LogSource source, Progress progress) {
    if (source.files().isEmpty()) {
      LoadedLog generated = reader.log(source, progress);
      names.keep(generated.jobs());
      return generated;
    }
    Path standIn = source.files().get(0);
    String name = String.valueOf(standIn.getFileName());
    List<Path> files = logs.get(standIn);
    if (files == null) {
      return reader.log(source, progress);
    }
    LoadedLog real;
    try {
      real =
          reader.log(
              new LogSource(files, source.importer(), source.zone(), source.encoding()), progress);
    } catch (InputException e) {
      throw new InputException(name + " cannot be read.", e);
    }
    Log log = real.log();
    Map<String, String> facts = new LinkedHashMap<>(log.facts());
    facts.keySet().retainAll(HARMLESS_FACTS);
    List<Problem> problems =
        log.problems().stream()
            .map(
                problem ->
                    new Problem(
                        problem.kind(),
                        List.of(
                            new Problem.Place(
                                name, problem.count(), problem.places().get(0).lines()))))
            .toList();
    return LoadedLog.of(
        new Log(
            log.format(), names.of(log.jobs()), log.cores(), log.coresGuessed(), facts, problems),
        Map.of());
  }

  public Study model() {
    return model;
  }

  /** It gives the study's logs under their aliases. */
  public Engine engine() {
    return engine;
  }

  public Aliases aliases() {
    return aliases;
  }
}
