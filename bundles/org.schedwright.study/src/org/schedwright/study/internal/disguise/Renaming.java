package org.schedwright.study.internal.disguise;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.Entries;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.model.study.Contract;
import org.schedwright.model.study.ContractClass;
import org.schedwright.model.study.Entry;
import org.schedwright.model.study.ManualJob;
import org.schedwright.model.study.Named;
import org.schedwright.model.study.PlatformPart;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.study.Scenario;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.Sweep;
import org.schedwright.model.study.TransformUse;
import org.schedwright.model.study.Workload;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Step;
import org.schedwright.study.Extension;
import org.schedwright.study.PartKind;
import org.schedwright.study.Question;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.settings.ScenarioSettings;

/**
 * Replaces every text in a study by what its plug-in declares. The logs' names must be known first.
 */
final class Renaming {
  private static final Set<String> NAMING_A_PART =
      Set.of(SettingPaths.PLATFORM, SettingPaths.WORKLOAD, SettingPaths.POLICY);

  private final Study study;
  private final StudyAliases aliases;
  private final Plugins plugins;

  /** Every setting that some scenario has, by its path before the renaming. */
  private final Map<String, Setting<?>> settings = new HashMap<>();

  /** The beginnings of the paths that hold a name, the longest first. */
  private final Map<String, String> prefixes = new TreeMap<>(Comparator.<String>reverseOrder());

  Renaming(Study study, StudyAliases aliases) {
    this.study = study;
    this.aliases = aliases;
    plugins = aliases.plugins();
    for (Scenario scenario : study.getScenarios()) {
      new ScenarioSettings(plugins, scenario)
          .slots()
          .forEach(slot -> settings.putIfAbsent(slot.path(), slot.setting()));
    }
  }

  void run() {
    List<PlatformPart> parts =
        study.getPlatforms().stream().flatMap(platform -> platform.getParts().stream()).toList();
    // Those that declare their names come first, so that any other text can speak of them.
    parts.stream()
        .sorted(Comparator.comparing(part -> naming(part) == Naming.ANY_WORD))
        .forEach(this::rename);
    study.getContracts().forEach(this::rename);
    study.eAllContents().forEachRemaining(this::visit);
    replaceAll(study.getPinned(), path -> settings.containsKey(path) ? path(path) : "");
    replaceAll(study.getColumns(), aliases::knownNames);
    // A figure's choices are kept under its title, and may give it another. Both can hold names.
    study
        .getExports()
        .removeIf(
            choice ->
                choice.getKey().startsWith("figure.")
                    && (choice.getKey().endsWith(".title")
                        || !aliases
                            .words(choice.getKey().split("\\.")[1])
                            .equals(choice.getKey().split("\\.")[1])));
  }

  private Naming naming(PlatformPart part) {
    return plugins
        .find(PartKind.class, part.getPlugin())
        .map(PartKind::naming)
        .orElse(Naming.ANY_WORD);
  }

  private void rename(PlatformPart part) {
    String alias = part.getName().isEmpty() ? "" : naming(part).disguise(part.getName(), aliases);
    String kind = SettingPaths.PLATFORM + "." + part.getPlugin() + ".";
    prefixes.put(kind + part.getName() + ".", kind + alias + ".");
    part.setName(alias);
  }

  private void rename(Contract contract) {
    String before = "contract." + contract.getName() + ".";
    String after = "contract." + aliases.words(contract.getName()) + ".";
    prefixes.put(before, after);
    for (ContractClass one : contract.getClasses()) {
      prefixes.put(before + one.getName() + ".", after + aliases.words(one.getName()) + ".");
      one.setName(aliases.words(one.getName()));
    }
  }

  private void visit(EObject part) {
    if (part instanceof Named named) {
      named.setName(aliases.words(named.getName()));
    }
    if (part instanceof PluginUse use && !isImporter(use)) {
      use.setNote("");
      fill(use.getSettings(), owners(use), use.getPlugin());
    } else if (part instanceof AskedQuestion asked) {
      fill(
          asked.getInputs(),
          plugins.find(Question.class, asked.getPlugin()).stream().toList(),
          asked.getPlugin());
    } else if (part instanceof ManualJob job) {
      job.setUser(aliases.of(JobFields.USER, job.getUser()));
    } else if (part instanceof Scenario scenario) {
      byPath(scenario.getOverrides(), this::value);
    } else if (part instanceof Sweep sweep) {
      byPath(sweep.getAxes(), this::axis);
      sweep.getOptions().forEach(option -> option.setValue(aliases.knownNames(option.getValue())));
    }
  }

  /** An importer's settings name the columns of a file that the disguised study still reads. */
  private static boolean isImporter(PluginUse use) {
    return use.eContainer() instanceof Workload workload
        && workload.getSource() == use
        && !workload.getFiles().isEmpty();
  }

  /**
   * Plug-ins of different kinds may share an id, so the kind that belongs in this place comes
   * first.
   */
  private List<Plugin> owners(PluginUse use) {
    Class<? extends Plugin> kind =
        use instanceof PlatformPart
            ? PartKind.class
            : use instanceof TransformUse ? Transform.class : Step.class;
    Stream<Plugin> ofExtensions =
        plugins.all(Extension.class).stream()
            .flatMap(extension -> extension.reference().stream())
            .flatMap(reference -> reference.plugins().stream());
    return Stream.of(plugins.all(kind).stream(), ofExtensions, plugins.all(Plugin.class).stream())
        .<Plugin>flatMap(some -> some)
        .filter(plugin -> plugin.id().equals(use.getPlugin()))
        .toList();
  }

  private void fill(List<Entry> entries, List<? extends Plugin> owners, String id) {
    PluginConfig disguised = aliases.settings(owners, new PluginConfig(id, Entries.toMap(entries)));
    disguised.settings().forEach((key, value) -> Entries.put(entries, key, value));
  }

  /** A path to a part that is gone has no effect, and only keeps that part's name. */
  private void byPath(List<Entry> entries, BinaryOperator<String> disguise) {
    Predicate<String> isStale =
        path -> path.matches("(platform|contract)\\..+\\..+") && !settings.containsKey(path);
    entries.removeAll(
        entries.stream().filter(entry -> tied(entry.getKey()).stream().anyMatch(isStale)).toList());
    for (Entry entry : entries) {
      entry.setValue(disguise.apply(entry.getKey(), entry.getValue()));
      entry.setKey(
          tied(entry.getKey()).stream()
              .map(this::path)
              .collect(Collectors.joining(SweepTable.TIE)));
    }
  }

  private List<String> tied(String key) {
    return settings.containsKey(key) ? List.of(key) : List.of(key.split(SweepTable.TIE));
  }

  private String path(String path) {
    return prefixes.entrySet().stream()
        .filter(prefix -> path.startsWith(prefix.getKey()))
        .map(prefix -> prefix.getValue() + path.substring(prefix.getKey().length()))
        .findFirst()
        .orElse(path);
  }

  private String value(String path, String text) {
    Setting<?> setting = settings.get(path);
    if (path.startsWith(Disguise.SOURCE)) {
      return text;
    }
    return setting == null || NAMING_A_PART.contains(path)
        ? aliases.words(text)
        : aliases.value(setting, text);
  }

  /**
   * A list of values, each with a part for every tied path. A range holds only numbers and times.
   */
  private String axis(String key, String text) {
    List<String> paths = tied(key);
    Setting<?> lone = settings.get(key);
    String between = lone != null && lone.kind() == Setting.Kind.FORMULA ? ";" : ",";
    var values = new StringJoiner(between + " ");
    for (String point : text.split(between)) {
      String[] parts = point.strip().split(SweepTable.TIE, paths.size());
      values.add(
          lone != null && lone.isNumeric()
              ? point.strip()
              : IntStream.range(0, parts.length)
                  .mapToObj(i -> value(paths.get(i), parts[i]))
                  .collect(Collectors.joining(SweepTable.TIE)));
    }
    return values.toString();
  }

  private static void replaceAll(List<String> texts, UnaryOperator<String> disguise) {
    List<String> disguised =
        texts.stream().map(disguise).filter(text -> !text.isEmpty()).distinct().toList();
    texts.clear();
    texts.addAll(disguised);
  }
}
