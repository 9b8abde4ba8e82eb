package org.schedwright.ui.internal.session;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Display;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.study.internal.Engine;

/** What the views of the window share. */
public final class Session {
  public final Tasks tasks;
  public final Prompts prompts;
  public final StudyDocument document = new StudyDocument();
  public final Attention attention = new Attention(document);
  public final Simulations simulations = new Simulations(this);
  public final Logs logs = new Logs(this);
  public final Scenes scenes;
  public final Repeating repeating;
  public final RecentFiles recent;
  public final Recovery recovery;
  public final FileActions files = new FileActions(this);
  public final Imports imports = new Imports(this);
  public final SiteImports sites = new SiteImports(this);
  public final StudyActions edits = new StudyActions(this);
  public final NameEdits names = new NameEdits(this);
  public final ContractActions contracts = new ContractActions(this);
  public final GridActions grids = new GridActions(this);
  public final Exports exports = new Exports(this);

  private Engine engine;
  private Consumer<View> revealer = view -> {};

  /** With a folder for what outlives the process. */
  public Session(Display display, Plugins plugins, Path workspace) {
    engine = new Engine(plugins);
    tasks = new Tasks(display);
    prompts = new Prompts(display);
    scenes = new Scenes(this);
    repeating = new Repeating(this);
    recent = new RecentFiles(tasks, workspace.resolve("recent.txt"));
    recovery = new Recovery(this, workspace.resolve("recovery"));
    document.changed.listen(simulations::follow);
    document.changed.listen(logs::follow);
    document.changed.listen(recovery::follow);
    simulations.changed.listen(scenes::resultsChanged);
    simulations.changed.listen(repeating::follow);
    attention.sceneChanged.listen(scenes::refresh);
  }

  public Engine engine() {
    return engine;
  }

  public Plugins plugins() {
    return engine.plugins();
  }

  /**
   * Replaces the open study. It comes with an engine of its own, so that the old one's logs are
   * freed.
   */
  void show(Engine fresh, Study study, Optional<Path> file, boolean dirty) {
    engine = fresh;
    logs.clear();
    scenes.clear();
    prompts.tell("");
    document.replace(study, file, dirty);
    attention.reset();
  }

  /** Reads the logs again and repeats every simulation. */
  public void reload() {
    engine = new Engine(plugins());
    logs.clear();
    logs.follow();
    simulations.restart();
  }

  public void setRevealer(Consumer<View> replacement) {
    revealer = replacement;
  }

  /** Brings a view to the front. */
  public void reveal(View view) {
    revealer.accept(view);
  }
}
