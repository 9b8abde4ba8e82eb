package org.schedwright.study.internal.edit;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.formula.FormulaException;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Entry;
import org.schedwright.model.study.PluginUse;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Preset;
import org.schedwright.simulator.Step;
import org.schedwright.study.internal.settings.PolicyCheck;

/**
 * A policy as text, which is data and runs no code. Each step is a line, and its settings are
 * indented below it. A value goes on over lines that are indented further.
 *
 * <pre>
 * # Short jobs first
 * formula
 *   priority = wait / limit
 * dispatch
 * off backfill
 * predictor last-two
 * </pre>
 */
public final class PolicyText {
  public static final String EXTENSION = "policy";
  public static final String OFF = "off";
  public static final String PREDICTOR = "predictor";
  private static final int MOST_BYTES = 1 << 20;
  private static final Pattern HEAD = Pattern.compile("(?i)(?:(off|predictor)\\s+)?([^\\s=]+)\\s*");
  private static final Pattern SETTING = Pattern.compile("(\\s+)([^\\s=]+)\\s*=(.*)");

  /** What a stretch of the text is. */
  public enum Kind {
    COMMENT,
    STEP,
    KEY,
    VALUE
  }

  /** A stretch of the text, with the plug-in and the setting that it belongs to. */
  public record Piece(
      Kind kind, int from, int to, Optional<Plugin> plugin, Optional<Setting<?>> setting) {}

  /** What is wrong with a stretch, or at -1 with the policy as a whole. */
  public record Fault(int from, int to, String message) {}

  private final Plugins plugins;
  private final String text;
  private final Policy policy = StudyFactory.eINSTANCE.createPolicy();
  private final List<Piece> pieces = new ArrayList<>();
  private final List<Fault> faults = new ArrayList<>();
  private final List<String> comments = new ArrayList<>();
  private Optional<PluginUse> use = Optional.empty();
  private Optional<Plugin> plugin = Optional.empty();

  /** It never fails, so that a text can be shown while it is typed. */
  public PolicyText(Plugins plugins, String text) {
    this.plugins = plugins;
    this.text = text;
    List<MatchResult> lines = Pattern.compile("(?m)^.*\\S.*$").matcher(text).results().toList();
    int line = 0;
    while (line < lines.size()) {
      line += read(lines.subList(line, lines.size()));
    }
    keepComments();
    if (faults.isEmpty()) {
      PolicyCheck.faults(plugins, Studies.config(policy).steps())
          .forEach(fault -> faults.add(new Fault(-1, -1, fault)));
    }
  }

  /** Returns how many lines it took. */
  private int read(List<MatchResult> lines) {
    MatchResult line = lines.get(0);
    Matcher head = HEAD.matcher(line.group());
    Matcher setting = SETTING.matcher(line.group());
    if (line.group().strip().startsWith("#")) {
      comments.add(line.group().strip().substring(1).strip());
      pieces.add(new Piece(Kind.COMMENT, line.start(), line.end(), plugin, Optional.empty()));
    } else if (setting.matches() && use.isPresent()) {
      int further =
          (int)
              lines.stream()
                  .skip(1)
                  .takeWhile(
                      next ->
                          indent(next.group()) > setting.group(1).length()
                              && !next.group().strip().startsWith("#"))
                  .count();
      setting(
          line.start() + setting.start(2),
          setting.group(2),
          line.start() + setting.start(3),
          lines.get(further).end());
      return 1 + further;
    } else if (head.matches()) {
      step(Objects.toString(head.group(1), "").toLowerCase(Locale.ROOT), head.group(2), line);
    } else {
      pieces.add(new Piece(Kind.KEY, line.start(), line.end(), plugin, Optional.empty()));
      faults.add(
          new Fault(
              line.start(),
              line.end(),
              "Expected a step at the start of the line, or “setting = value” indented below one."));
    }
    return 1;
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }

  private void step(String word, String id, MatchResult line) {
    Class<? extends Plugin> kind = word.equals(PREDICTOR) ? Predictor.class : Step.class;
    plugin =
        plugins.all(kind).stream()
            .filter(known -> known.id().equalsIgnoreCase(id))
            .<Plugin>map(known -> known)
            .findFirst();
    PluginUse added = Entries.use(PluginConfig.of(plugin.map(Plugin::id).orElse(id)));
    added.setEnabled(!word.equals(OFF));
    use = Optional.of(added);
    keepComments();
    pieces.add(new Piece(Kind.STEP, line.start(), line.end(), plugin, Optional.empty()));
    if (added.isEnabled() && plugin.isEmpty()) {
      check(line.start(), line.end(), () -> plugins.get(kind, id));
    }
    if (kind == Step.class) {
      policy.getSteps().add(added);
    } else if (policy.getPredictor() == null) {
      policy.setPredictor(added);
    } else {
      faults.add(new Fault(line.start(), line.end(), "A policy has one predictor."));
    }
  }

  private void setting(int at, String key, int from, int to) {
    keepComments();
    Optional<Setting<?>> declared =
        plugin.stream()
            .flatMap(owner -> owner.settings().stream())
            .filter(known -> known.key().equalsIgnoreCase(key))
            .findFirst();
    String value = text.substring(from, to);
    String spelt = declared.map(Setting::key).orElse(key);
    pieces.add(new Piece(Kind.KEY, at, at + key.length(), plugin, declared));
    pieces.add(new Piece(Kind.VALUE, from, to, plugin, declared));
    List<Entry> entries = use.orElseThrow().getSettings();
    if (Entries.toMap(entries).containsKey(spelt)) {
      faults.add(new Fault(at, at + key.length(), "“" + key + "” is given twice."));
    }
    Entries.put(entries, spelt, value.strip().replaceAll("\\s*\\R\\s*", " "));
    declared.ifPresentOrElse(
        known ->
            check(
                from + indent(value), Math.max(from + indent(value), to), () -> known.parse(value)),
        () ->
            plugin.ifPresent(
                owner ->
                    faults.add(
                        new Fault(
                            at,
                            at + key.length(),
                            "“"
                                + owner.id()
                                + "” has no setting “"
                                + key
                                + "”. It has: "
                                + owner.settings().stream()
                                    .map(Setting::key)
                                    .collect(Collectors.joining(", "))
                                + "."))));
  }

  private void check(int from, int to, Runnable reading) {
    try {
      reading.run();
    } catch (InputException e) {
      Optional<FormulaException> within =
          Stream.<@Nullable Throwable>of(e, e.getCause())
              .filter(FormulaException.class::isInstance)
              .map(FormulaException.class::cast)
              .findFirst();
      faults.add(
          within
              .map(fault -> new Fault(from + fault.from(), from + fault.to(), fault.reason()))
              .orElse(new Fault(from, to, InputException.explain(e))));
    }
  }

  /** A comment stays with the step that it stands above or within. */
  private void keepComments() {
    use.filter(owner -> !comments.isEmpty())
        .ifPresent(
            owner -> {
              owner.setNote(
                  Stream.concat(owner.getNote().lines(), comments.stream())
                      .collect(Collectors.joining("\n")));
              comments.clear();
            });
  }

  public List<Piece> pieces() {
    return pieces;
  }

  public List<Fault> faults() {
    return faults;
  }

  /** A fault with its line. */
  public String describe(Fault fault) {
    return (fault.from() < 0
            ? ""
            : "Line " + (text.substring(0, fault.from()) + " ").lines().count() + ": ")
        + fault.message();
  }

  /** In place of the steps and the predictor that it has. */
  public void fill(Policy target) {
    Policy copy = EcoreUtil.copy(policy);
    target.getSteps().clear();
    target.getSteps().addAll(List.copyOf(copy.getSteps()));
    target.setPredictor(copy.getPredictor());
  }

  public boolean says(Policy other) {
    return of(policy).equals(of(other));
  }

  public static String of(Policy policy) {
    return Stream.concat(
            policy.getSteps().stream().map(step -> lines(step.isEnabled() ? "" : OFF + " ", step)),
            Stream.ofNullable(policy.getPredictor())
                .map(predictor -> lines(PREDICTOR + " ", predictor)))
        .collect(Collectors.joining());
  }

  /** Each named part of a formula gets a line. */
  private static String lines(String word, PluginUse use) {
    var lines = new StringBuilder();
    use.getNote().lines().forEach(comment -> lines.append(("# " + comment).strip()).append('\n'));
    lines.append(word).append(use.getPlugin()).append('\n');
    Entries.toMap(use.getSettings())
        .forEach(
            (key, value) ->
                lines
                    .append(
                        ("  "
                                + key
                                + " ="
                                + (value.contains("; ")
                                    ? "\n    " + value.replace("; ", ";\n    ")
                                    : " " + value))
                            .stripTrailing())
                    .append('\n'));
    return lines.toString();
  }

  /** True for what {@code --policy} takes as a file, and not as a preset. */
  public static boolean isFile(Plugins plugins, String name) {
    return plugins.find(Preset.class, name).isEmpty()
        && (name.matches(".*[./\\\\].*") || new File(name).isFile());
  }

  /** It is named after the file, and fails at the first fault. */
  public static Policy read(Plugins plugins, Path file) {
    try (InputStream in = BOMInputStream.builder().setPath(file).get()) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new InputException(file + " is larger than 1 MiB, the limit for a policy.");
      }
      var read = new PolicyText(plugins, new String(bytes, StandardCharsets.UTF_8));
      if (!read.faults.isEmpty()) {
        throw new InputException(file + ". " + read.describe(read.faults.get(0)));
      }
      read.policy.setName(FilenameUtils.getBaseName(file.toString()));
      return read.policy;
    } catch (IOException e) {
      throw InputException.of("read", file, e);
    }
  }
}
