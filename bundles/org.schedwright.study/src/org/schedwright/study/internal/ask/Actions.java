package org.schedwright.study.internal.ask;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.schedwright.model.Progress;
import org.schedwright.study.Answer;
import org.schedwright.study.Change;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingValue;
import org.schedwright.study.SettingsByPath;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.edit.Sites;
import org.schedwright.traces.SiteFormat;

/** Writes an action's change out: as setting paths, and as the batch system's commands. */
final class Actions {
  private static final String SWITCH = "." + SettingsByPath.ENABLED.key();

  private Actions() {}

  static Answer.Action filledIn(Answer.Action action, OpenStudy original, Progress progress) {
    OpenScenario site = original.copy().site();
    OpenScenario changed = site.copy(action.what()).apply(action.change());
    SiteFormat.Changes commands =
        action.real()
            ? Sites.changes(site.engine(), site.spec().run(), changed.spec().run(), progress)
            : SiteFormat.Changes.NONE;
    return new Answer.Action(
        action.what(),
        action.change(),
        action.real(),
        paths(action.change(), site, changed),
        commands);
  }

  /** Those that {@link org.schedwright.study.Scenario#apply} takes for the same change. */
  private static Map<String, String> paths(Change change, OpenScenario site, OpenScenario changed) {
    Map<String, String> paths = new TreeMap<>(change.settings());
    if (change.equals(Change.of(change.name(), paths))) {
      return paths;
    }
    Map<String, String> before =
        site.settings().stream().collect(Collectors.toMap(SettingValue::path, SettingValue::value));
    for (SettingValue after : changed.settings()) {
      String old =
          Objects.requireNonNullElse(
              before.remove(after.path()),
              after.path().endsWith(SWITCH) ? "" : after.setting().defaultText());
      // A policy or platform of its own has another name, and more nodes give more cores by
      // themselves.
      if (!old.equals(after.value())
          && after.path().contains(".")
          && !after.path().equals(SettingPaths.CORES)) {
        paths.put(after.path(), after.value());
      }
    }
    before.keySet().stream()
        .filter(path -> path.endsWith(SWITCH))
        .forEach(path -> paths.put(path, "false"));
    return paths;
  }
}
