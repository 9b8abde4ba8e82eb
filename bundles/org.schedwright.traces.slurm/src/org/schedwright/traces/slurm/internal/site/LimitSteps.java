package org.schedwright.traces.slurm.internal.site;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Setting;

/**
 * The step "limit" as Slurm has it: a limit of the named users or accounts, or else one for each in
 * the default QOS.
 */
final class LimitSteps {
  private static final List<String> MEASURES = List.of("jobs", "cores", "gpus");

  private LimitSteps() {}

  private static String get(PluginConfig step, String key) {
    return step.settings().getOrDefault(key, "").replaceFirst("^(0|0 s|false)$", "");
  }

  /** False for any other step, and for a limit that holds only at some times or for some jobs. */
  static boolean hasCounterpart(PluginConfig step) {
    return step.id().equals("limit")
        && get(step, "per").matches("user|account")
        && step.settings().keySet().stream()
            .allMatch(
                key ->
                    get(step, key).isEmpty() || key.matches("per|only") || MEASURES.contains(key));
  }

  /** The parts that stand for the step, each with only the settings that it gives them. */
  static Stream<PartConfig> parts(PluginConfig step) {
    String per = get(step, "per");
    List<String> names = Setting.names(get(step, "only"));
    Map<String, String> limits =
        MEASURES.stream()
            .filter(key -> !get(step, key).isEmpty())
            .collect(
                Collectors.toMap(
                    key -> names.isEmpty() ? key + "Per" + StringUtils.capitalize(per) : key,
                    key -> get(step, key)));
    return names.isEmpty()
        ? Stream.of(new PartConfig("normal", new PluginConfig("qos", limits)))
        : names.stream().map(name -> new PartConfig(name, new PluginConfig(per, limits)));
  }
}
