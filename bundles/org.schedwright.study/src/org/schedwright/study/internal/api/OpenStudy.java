package org.schedwright.study.internal.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.Words;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.Platform;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.model.study.TransformUse;
import org.schedwright.model.study.Workload;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Preset;
import org.schedwright.study.PartKind;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Study;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.disguise.Disguise;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.study.internal.edit.PolicyText;
import org.schedwright.study.internal.edit.Sites;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.traces.Log;
import org.schedwright.traces.LogSource;
import org.schedwright.traces.SiteFormat;
import org.schedwright.traces.internal.SiteReader;

/** A stored study behind the public interface. The front ends reach the model itself through it. */
public final class OpenStudy implements Study {
  private static final String SITE_POLICY = "slurm";
  private final Engine engine;
  private final org.schedwright.model.study.Study model;
  private final List<Path> furtherInputs;

  /** Those that it was read from or saved to. */
  private final Set<Path> ownFiles = new HashSet<>();

  public OpenStudy(
      Engine engine, org.schedwright.model.study.Study model, List<Path> furtherInputs) {
    this.engine = engine;
    this.model = model;
    this.furtherInputs = new ArrayList<>(furtherInputs);
    furtherInputs.stream()
        .filter(StudyFiles::isStudy)
        .forEach(file -> ownFiles.add(file.toAbsolutePath().normalize()));
  }

  public static OpenStudy of(Study study) {
    return (OpenStudy) study;
  }

  public Engine engine() {
    return engine;
  }

  @Override
  public org.schedwright.model.study.Study model() {
    return model;
  }

  @Override
  public String name() {
    return model.getName();
  }

  @Override
  public Log log(Progress progress) {
    if (model.getWorkloads().isEmpty()) {
      throw new InputException("The study has no workload.");
    }
    return engine.log(Studies.source(model.getWorkloads().get(0)), progress).log();
  }

  @Override
  public List<Path> inputs() {
    return InputFiles.of(model).and(furtherInputs).paths();
  }

  @Override
  public List<Scenario> scenarios() {
    return Studies.shown(model).stream()
        .<Scenario>map(one -> new OpenScenario(engine, one))
        .toList();
  }

  @Override
  public Scenario scenario(String name) {
    return findScenario(name)
        .orElseThrow(
            () ->
                new InputException(
                    "The study has no scenario \""
                        + name
                        + "\". It has: "
                        + model.getScenarios().stream()
                            .map(Named::getName)
                            .collect(Collectors.joining(", "))
                        + "."));
  }

  @Override
  public Scenario addScenario(String policy) {
    return new OpenScenario(engine, Studies.addScenario(engine.plugins(), model, policy));
  }

  @Override
  public String addPolicy(Path file) {
    Policy policy = PolicyText.read(engine.plugins(), file);
    // A preset's name would be ambiguous.
    policy.setName(
        Words.freeName(
            policy.getName(),
            Stream.of(
                    policies().stream(),
                    engine.plugins().all(Preset.class).stream().map(Preset::id),
                    Stream.of(SettingPaths.RECORDED))
                .flatMap(names -> names)));
    model.getPolicies().add(policy);
    furtherInputs.add(file);
    return policy.getName();
  }

  /** The name of a policy as a user gave it. A file is read into the study first. */
  public String adopt(String policy) {
    return !policies().contains(policy) && PolicyText.isFile(engine.plugins(), policy)
        ? addPolicy(Path.of(policy))
        : policy;
  }

  private Platform platform() {
    return model.getPlatforms().get(0);
  }

  @Override
  public void setCores(int cores) {
    Studies.setSize(platform(), SettingPaths.coresSetting(1).parse(Integer.toString(cores)));
  }

  @Override
  public void setBaseline(Scenario scenario) {
    model.setBaseline(((OpenScenario) scenario).model());
  }

  @Override
  public void putTransform(PluginConfig transform) {
    Settings.check(engine.plugins().get(Transform.class, transform.id()), transform.settings());
    TransformUse use = StudyFactory.eINSTANCE.createTransformUse();
    use.setPlugin(transform.id());
    transform.settings().forEach((key, value) -> Entries.put(use.getSettings(), key, value));
    List<TransformUse> transforms = model.getWorkloads().get(0).getTransforms();
    transforms.removeAll(
        transforms.stream().filter(other -> other.getPlugin().equals(transform.id())).toList());
    transforms.add(0, use);
  }

  @Override
  public void addPart(PartConfig part) {
    Settings.check(engine.plugins().get(PartKind.class, part.kind()), part.config().settings());
    platform().getParts().add(Platforms.part(part));
  }

  @Override
  public List<String> readSite(List<Path> files) {
    SiteFormat.Description site =
        new SiteReader(engine.plugins())
            .read(files, Platforms.parts(platform()), furtherInputs::add);
    Sites.apply(site, platform(), SITE_POLICY);
    return site.notModelled();
  }

  /**
   * A scenario that is invalid may lack paths that it should have, and reports its own fault when
   * it runs.
   */
  @Override
  public void set(Map<String, String> values) {
    List<ScenarioSettings> changed =
        model.getScenarios().stream()
            .map(one -> new ScenarioSettings(engine.plugins(), one, values))
            .toList();
    List<ScenarioSettings> ticked =
        IntStream.range(0, changed.size())
            .filter(i -> model.getScenarios().get(i).isShown())
            .mapToObj(changed::get)
            .toList();
    if (ticked.stream().anyMatch(ScenarioSettings::isValid)) {
      values.keySet().forEach(path -> ScenarioSettings.requirePath(path, ticked));
    }
    IntStream.range(0, changed.size())
        .forEach(
            i ->
                values.forEach(
                    (path, value) ->
                        changed
                            .get(i)
                            .find(path)
                            .ifPresent(
                                known ->
                                    Entries.put(
                                        model.getScenarios().get(i).getOverrides(), path, value))));
  }

  @Override
  public Optional<Path> saveAs(Path file) {
    InputFiles.of(model).spare(file);
    if (ownFiles.contains(file.toAbsolutePath().normalize())) {
      StudyFiles.write(model, file);
      return Optional.empty();
    }
    new InputFiles(furtherInputs).spare(file);
    Optional<Path> old = StudyFiles.writeKeepingOld(model, file);
    ownFiles.add(file.toAbsolutePath().normalize());
    return old;
  }

  @Override
  public Optional<Scenario> findScenario(String name) {
    return model.getScenarios().stream()
        .filter(one -> one.getName().equals(name))
        .findFirst()
        .map(one -> new OpenScenario(engine, one));
  }

  @Override
  public List<String> policies() {
    return model.getPolicies().stream().map(Named::getName).toList();
  }

  /** Another of the same content, which may be changed freely. */
  public OpenStudy copy() {
    synchronized (model) {
      return new OpenStudy(engine, EcoreUtil.copy(model), furtherInputs);
    }
  }

  @Override
  public Disguised disguised(Progress progress) {
    var disguise = new Disguise(engine, copy().model, progress);
    return new Disguised(
        new OpenStudy(disguise.engine(), disguise.model(), List.of()), disguise.aliases());
  }

  /**
   * Puts the first workload on other files. Its importer keeps its settings if they are of the same
   * format.
   */
  public void replaceLog(List<Path> files, Progress progress) {
    Workload own = model.getWorkloads().get(0);
    var plain = new LogSource(files, PluginConfig.of(""), own.getZone(), own.getEncoding());
    var same =
        new LogSource(files, Entries.config(own.getSource()), own.getZone(), own.getEncoding());
    boolean keeps = !own.getFiles().isEmpty() && !same.importer().settings().isEmpty();
    LogSource source = keeps ? same : plain;
    Workload fresh = Studies.workload(source, engine.log(source, progress));
    own.setSource(fresh.getSource());
    own.getFiles().clear();
    own.getFiles().addAll(fresh.getFiles());
  }

  /**
   * Adds files to the first workload's log. A job that is in several of them counts once, in its
   * latest state.
   */
  public void appendLog(List<Path> files, Progress progress) {
    replaceLog(
        Stream.concat(Studies.source(model.getWorkloads().get(0)).files().stream(), files.stream())
            .distinct()
            .toList(),
        progress);
  }

  /** Unticks the scenarios that show a record which the log lacks, and returns their names. */
  public List<String> untickMissingRecords(Progress progress) {
    List<Scenario> records =
        log(progress).jobs().has(JobFields.START)
            ? List.of()
            : scenarios().stream()
                .filter(one -> ((OpenScenario) one).model().getPolicy() == null)
                .toList();
    return records.stream().map(record -> record.tick(false).name()).toList();
  }

  @Override
  public OpenScenario site() {
    return new OpenScenario(
        engine,
        Subject.of(engine.plugins(), model)
            .orElseThrow(
                () -> new InputException("This needs a simulated scenario. Add or tick one.")));
  }

  @Override
  public boolean isSizeGuessed() {
    return platform().isGuessed();
  }
}
