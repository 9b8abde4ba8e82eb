package org.schedwright.learning.internal.study;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.learning.internal.replay.PremisePart;
import org.schedwright.learning.internal.rules.Rule;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.PartKind;

/** A learned rule in words, with what it is made of. Its steps and parts do the work. */
public final class RulePart extends AbstractPlugin implements PartKind {
  static final String ID = "rule";
  public static final Setting<String> KIND =
      Setting.text("kind", "Kind", "")
          .naming(Naming.NONE)
          .help("Such as stop, ceiling or priority.");
  public static final Setting<String> STATEMENT =
      Setting.text("statement", "Statement", "")
          .naming(Naming.KNOWN_NAMES)
          .help("The rule as it was learned.");
  public static final Setting<Double> GAIN =
      Setting.number("gain", "Gain", 0, -1e9, 1e9)
          .usually(0, 1)
          .help("How much higher the weekly error is without it.");
  public static final Setting<Boolean> TICKED =
      Setting.flag("ticked", "Ticked", true)
          .help("Whether its steps and parts are in the study. The Rules view changes that.");
  public static final Setting<Boolean> GUESS =
      Setting.flag("guess", "Guess", false)
          .help("It brings the replay nearer, but the record does not show it beyond chance.");

  public RulePart() {
    super(
        ID,
        "Learned rule",
        "Describes a rule that learning found. Its steps and parts do the work.",
        KIND,
        STATEMENT,
        GAIN,
        TICKED,
        GUESS);
  }

  @Override
  public Paths paths() {
    return Paths.NONE;
  }

  @Override
  public boolean onlyDescribes() {
    return true;
  }

  static PartConfig of(String name, Rule rule, double gain) {
    String statement =
        rule.guess()
            ? "A guess, which fits but is not proven: "
                + Character.toLowerCase(rule.statement().charAt(0))
                + rule.statement().substring(1)
            : rule.statement();
    return new PartConfig(
        name,
        new PluginConfig(
            ID,
            Map.of(
                KIND.key(),
                rule.kind(),
                STATEMENT.key(),
                statement,
                GAIN.key(),
                GAIN.spell(Math.round(1e4 * gain) / 1e4),
                GUESS.key(),
                Boolean.toString(rule.guess()))));
  }

  public static List<PartConfig> in(List<PartConfig> parts) {
    return parts.stream().filter(part -> part.kind().equals(ID)).toList();
  }

  /** With its premises, from the platform's other parts. */
  public static Rule rule(PartConfig part, List<PartConfig> all) {
    return new Rule(
        part.read(KIND),
        part.name(),
        part.read(STATEMENT),
        PremisePart.in(all, part.name()::equals).all(),
        0,
        part.read(GUESS),
        Optional.empty());
  }
}
