package org.schedwright.learning.internal.replay;

import java.util.List;
import java.util.function.Predicate;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;
import org.schedwright.study.PartKind;

/** One of the premises, under the name of the rule that it belongs to. */
public final class PremisePart extends AbstractPlugin implements PartKind {
  public static final String ID = "premise";

  /** The name of those that belong to no rule. */
  public static final String GIVEN = "machine";

  private static final Setting<String> IS =
      Setting.text("is", "Is", "")
          .naming(Premises::disguised)
          .help("A step or part with its settings, such as: limit; jobs=3; per=user");

  public PremisePart() {
    super(
        ID,
        "As learned",
        "A step or part as learning found it. The fitted delays are worked out from these, so editing a rule does not change them.",
        IS);
  }

  @Override
  public Paths paths() {
    return Paths.NONE;
  }

  @Override
  public boolean onlyDescribes() {
    return true;
  }

  public static List<PartConfig> of(String name, List<PluginConfig> premises) {
    return premises.stream()
        .map(premise -> new PartConfig(name, PluginConfig.of(ID).with(IS.key(), premise.line())))
        .toList();
  }

  /** Those among some parts, whose names pass a test. */
  public static Premises in(List<PartConfig> parts, Predicate<String> names) {
    return new Premises(
        parts.stream()
            .filter(part -> part.kind().equals(ID) && names.test(part.name()))
            .map(part -> PluginConfig.ofLine(part.read(IS)))
            .toList());
  }
}
