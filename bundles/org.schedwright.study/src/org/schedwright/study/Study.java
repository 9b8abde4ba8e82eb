package org.schedwright.study;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Aliases;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.traces.Log;

/**
 * A log with its machine, policies and scenarios. It is edited by one thread at a time, and its
 * scenarios may run on many. Whatever the user got wrong fails with an {@code InputException}.
 * Plug-ins do not implement it.
 */
public interface Study {
  String name();

  /** As it is stored, for a feature that edits parts of its own. */
  org.schedwright.model.study.Study model();

  /** That of the first workload, with its import report. */
  Log log(Progress progress);

  /** The files that it is read from, which nothing should write over. */
  List<Path> inputs();

  /** Those that are ticked. */
  List<Scenario> scenarios();

  Scenario scenario(String name);

  /**
   * The simulated scenario that stands for the site as it is, which questions are asked of. It
   * fails if there is none.
   */
  Scenario site();

  /** Ticked or not. */
  Optional<Scenario> findScenario(String name);

  /** The names of its own policies. */
  List<String> policies();

  /**
   * On the first workload and platform, under a preset such as "easy", a policy of the study, or
   * "recorded".
   */
  Scenario addScenario(String policy);

  /** Reads a policy from its text, and returns the name that the study gives it. */
  String addPolicy(Path file);

  void setBaseline(Scenario scenario);

  /** Makes it the first transform of the first workload, in place of any of its kind. */
  void putTransform(PluginConfig transform);

  /** Sets the size of the first platform, if that is one pool of cores. */
  void setCores(int cores);

  /** True while the first platform's size is only the log's peak use. */
  boolean isSizeGuessed();

  /** Adds to the first platform. */
  void addPart(PartConfig part);

  /**
   * Gives the first platform what a slurm.conf and its like describe, and the study their policy
   * under the name "slurm". Returns what in them is not modelled.
   */
  List<String> readSite(List<Path> files);

  /** Changes each setting in every scenario that has it, and fails on one that none has. */
  void set(Map<String, String> values);

  /**
   * Whole or not at all. Anything else that was in the file is kept beside it, as by {@link
   * #saveAs}.
   */
  default void save(Path file) {
    saveAs(file);
  }

  /**
   * Saves it, and returns where the file's earlier content was kept, if that was not this study.
   */
  Optional<Path> saveAs(Path file);

  /** A study in which every name is an alias, with the means to disguise further inputs alike. */
  record Disguised(Study study, Aliases aliases) {}

  /** A copy from which no name can reach any output. */
  Disguised disguised(Progress progress);
}
