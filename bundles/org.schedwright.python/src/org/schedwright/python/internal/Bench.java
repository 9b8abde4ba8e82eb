package org.schedwright.python.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.export.Texts;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Predictor;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Study;

/** A log with its machine, on which Python runs policies. Python calls the public methods. */
public final class Bench {
  private final Path file;
  private final Map<String, String> settings;
  private final Outside.Guesses guesses = new Outside.Guesses();
  private final Study study;

  /**
   * @param settings by path, as {@code --set} takes them
   */
  public Bench(String file, Map<String, String> settings) {
    this.file = Path.of(file).toAbsolutePath();
    this.settings = Map.copyOf(settings);
    study =
        open(
            new Schedwright(
                new Schedwright()
                    .plugins()
                    .with(List.of(new Outside.Turn(), new Outside.Episode(), guesses))));
  }

  private Study open(Schedwright schedwright) {
    if (file.toString().endsWith(".study")) {
      return schedwright.open(file);
    }
    Study opened = schedwright.newStudy(file);
    if (Files.isRegularFile(file.resolve("slurm.conf"))) {
      opened.readSite(List.of(file));
    }
    return opened;
  }

  /** What was wrong with the log, a line for each kind. */
  public String[] problems() {
    return study.log(Progress.NONE).problems().stream()
        .map(problem -> Unit.count(problem.count(), "line") + ": " + problem.kind().description())
        .toArray(String[]::new);
  }

  public int size() {
    return study.log(Progress.NONE).jobs().size();
  }

  /** From now on, runs have only so many jobs, from a row on. */
  public void episode(int first, int count) {
    study.putTransform(Outside.Episode.of(first, count));
  }

  /**
   * Begins a run.
   *
   * @param policy a preset, a policy of the study or a file; empty where Python starts the jobs
   * @param predictor an id; empty for the policy's own, or for the learner if there is one
   */
  public Session session(String policy, String predictor, Predictor.@Nullable Learner learner) {
    boolean isFile = !study.policies().contains(policy) && policy.matches(".*[./\\\\].*");
    Scenario scenario =
        study.addScenario(
            policy.isEmpty() ? "fcfs" : isFile ? study.addPolicy(Path.of(policy)) : policy);
    try {
      if (policy.isEmpty()) {
        scenario.usePolicy(
            Outside.ID,
            new PolicyConfig(List.of(PluginConfig.of(Outside.ID)), PolicyConfig.REQUEST));
      }
      guesses.learner = Optional.ofNullable(learner);
      Optional.of(learner == null ? predictor : Outside.ID)
          .filter(id -> !id.isEmpty())
          .ifPresent(id -> scenario.set(SettingPaths.PREDICTOR, id));
      settings.forEach(scenario::set);
      return new Session(scenario, scenario.stepwise(Progress.NONE));
    } catch (InputException e) {
      scenario.remove();
      throw e;
    }
  }

  /**
   * Adds a finished run to a study, which is made if need be. Its starts go into a file beside
   * that. Returns the scenario's name.
   */
  public String save(Session session, String target, String name) throws IOException {
    Path path = Path.of(target).toAbsolutePath();
    var schedwright = new Schedwright();
    Study saved = Files.exists(path) ? schedwright.open(path) : open(schedwright);
    if (saved.scenarios().isEmpty()) {
      settings.forEach(saved.addScenario("easy")::set);
    }
    Path starts =
        IntStream.iterate(1, number -> number + 1)
            .mapToObj(
                number ->
                    Path.of(
                        path.toString().replaceFirst("\\.study$", "")
                            + ".starts-"
                            + number
                            + ".csv"))
            .filter(Files::notExists)
            .findFirst()
            .orElseThrow();
    Texts.write(session.starts(), starts);
    try {
      Scenario scenario = saved.site().copy(name);
      scenario.usePolicy(
          Words.freeName(scenario.name(), saved.policies().stream()),
          new PolicyConfig(
              List.of(PluginConfig.of("given-starts").with("file", starts.toString())),
              PolicyConfig.REQUEST));
      settings.entrySet().stream()
          .filter(setting -> !setting.getKey().startsWith(SettingPaths.POLICY))
          .forEach(setting -> scenario.set(setting.getKey(), setting.getValue()));
      if (!Arrays.equals(scenario.run().attempts().start(), session.result().attempts().start())) {
        throw new InputException(
            target + " has other jobs or another machine than this run. Save it to a new study.");
      }
      saved.save(path);
      return scenario.name();
    } catch (InputException e) {
      Files.delete(starts);
      throw e;
    }
  }
}
