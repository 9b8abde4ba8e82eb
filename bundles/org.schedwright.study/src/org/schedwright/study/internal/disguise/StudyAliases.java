package org.schedwright.study.internal.disguise;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.schedwright.model.AtomicFiles;
import org.schedwright.model.InputException;
import org.schedwright.model.Lazy;
import org.schedwright.model.internal.files.InputFiles;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.Aliases;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;

/** Disguises the texts of a study, with the aliases that its logs have. */
final class StudyAliases implements Aliases {
  /** What people write of in a name or a sentence. */
  private static final List<Field> SPOKEN_OF =
      List.of(
          JobFields.USER,
          JobFields.ACCOUNT,
          JobFields.GROUP,
          NodeGroup.NAME,
          JobFields.PARTITION,
          JobFields.QUEUE,
          JobFields.SITE,
          JobFields.QOS,
          JobFields.RESERVATION);

  private static final Field OTHER =
      new Field("name", "Word", Unit.TEXT, "A word that may be a name.");
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}]+([-_.]+[\\p{L}\\p{N}]+)*");
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  private final Plugins plugins;
  private final Pseudonyms names;
  private final Vocabulary vocabulary;
  private final Map<String, String> texts = new HashMap<>();
  private final Lazy<Path> folder = new Lazy<>(StudyAliases::scratch);
  private int files;

  StudyAliases(Plugins plugins, Pseudonyms names) {
    this.plugins = plugins;
    this.names = names;
    vocabulary = new Vocabulary(plugins);
  }

  @Override
  public Plugins plugins() {
    return plugins;
  }

  @Override
  public String of(Field column, String value) {
    return names.of(column, value);
  }

  @Override
  public List<String> among(List<Field> columns, String name) {
    List<String> known =
        columns.stream().flatMap(column -> names.find(column, name).stream()).distinct().toList();
    return known.isEmpty() ? List.of(of(columns.stream().findFirst().orElse(OTHER), name)) : known;
  }

  /**
   * A study refers to its policies and platforms by name, so one text always comes out the same.
   */
  @Override
  public String words(String text) {
    UnaryOperator<String> unknown = word -> vocabulary.has(word) ? word : of(OTHER, word);
    return texts.computeIfAbsent(text, unseen -> replaced(text, unknown));
  }

  @Override
  public String knownNames(String text) {
    return replaced(text, word -> word);
  }

  private String replaced(String text, UnaryOperator<String> unknown) {
    if (vocabulary.isOwnName(text)) {
      return text;
    }
    UnaryOperator<String> ofWord = word -> spokenOf(word, "").orElseGet(() -> unknown.apply(word));
    return NAME.matcher(text)
        .replaceAll(
            name -> {
              String alias =
                  spokenOf(name.group(), text.substring(0, name.start()))
                      .orElseGet(() -> Pseudonyms.replace(WORD, name.group(), ofWord));
              return Matcher.quoteReplacement(alias);
            });
  }

  /** A number is a name only after a word that says so, as in "user 12". */
  private Optional<String> spokenOf(String name, String before) {
    Stream<Field> announced =
        SPOKEN_OF.stream()
            .filter(column -> before.matches("(?is)(.*\\W)?" + column.id() + "\\W{1,3}"));
    boolean plain = name.matches("\\d+") || vocabulary.isOwnName(name);
    return Stream.concat(announced, plain ? Stream.empty() : SPOKEN_OF.stream())
        .flatMap(column -> names.find(column, name).stream())
        .findFirst();
  }

  @Override
  public PluginConfig settings(PluginConfig config) {
    return settings(
        plugins.all(Plugin.class).stream()
            .filter(plugin -> plugin.id().equals(config.id()))
            .toList(),
        config);
  }

  /**
   * By the first of the plug-ins that declares each setting. One that none declares may hold any
   * name.
   */
  PluginConfig settings(List<? extends Plugin> owners, PluginConfig config) {
    Map<String, String> values = new HashMap<>();
    config
        .settings()
        .forEach(
            (key, text) -> {
              Optional<Setting<?>> declared =
                  owners.stream()
                      .flatMap(owner -> owner.settings().stream())
                      .filter(setting -> setting.key().equals(key))
                      .findFirst();
              values.put(
                  key, declared.map(setting -> value(setting, text)).orElseGet(() -> words(text)));
            });
    return new PluginConfig(config.id(), values);
  }

  String value(Setting<?> setting, String text) {
    if (text.isEmpty()) {
      return text;
    }
    if (setting.kind() != Setting.Kind.TEXT && setting.kind() != Setting.Kind.FORMULA) {
      return isValid(setting, text) ? text : words(text);
    }
    if (setting.naming() == Naming.ANY_WORD && InputFiles.isFile(text)) {
      throw new InputException(
          "\""
              + setting.label()
              + "\" names the file "
              + text
              + ", and its plug-in does not declare which names are in that. Nothing was written.");
    }
    return setting.naming().disguise(text, this);
  }

  private static boolean isValid(Setting<?> setting, String text) {
    try {
      setting.parse(text);
      return true;
    } catch (InputException invalid) {
      return false;
    }
  }

  /** It only ever holds what is disguised, and goes when the program ends. */
  private static Path scratch() {
    try {
      Path made = Files.createTempDirectory("schedwright");
      made.toFile().deleteOnExit();
      return made;
    } catch (IOException e) {
      throw InputException.of("write to", Path.of(System.getProperty("java.io.tmpdir")), e);
    }
  }

  Path place(String name) {
    return folder.get().resolve(name);
  }

  @Override
  public String file(String extension, String content) {
    Path file = place("input-" + ++files + "." + extension);
    AtomicFiles.write(file, out -> out.write(content.getBytes(StandardCharsets.UTF_8)));
    file.toFile().deleteOnExit();
    return file.toString();
  }
}
