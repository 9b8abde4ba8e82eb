package org.schedwright.sla.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.sla.internal.audit.Audit;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingValue;

/** Which of a study's policies a question about contracts should assume. */
final class Enforcement {
  private Enforcement() {}

  static boolean isIn(Scenario scenario) {
    return scenario
        .policy()
        .filter(policy -> policy.steps().stream().anyMatch(step -> step.id().equals("class-order")))
        .isPresent();
  }

  /**
   * Of those that put classes in order, the one that keeps most promises today. Its change is named
   * after it.
   */
  static Optional<Effect> best(Inquiry inquiry) {
    List<Change> policies =
        inquiry.study().scenarios().stream()
            .filter(Enforcement::isIn)
            .flatMap(one -> one.settings().stream())
            .filter(setting -> setting.path().equals("policy"))
            .map(SettingValue::value)
            .distinct()
            .map(Enforcement::under)
            .toList();
    return policies.isEmpty()
        ? Optional.empty()
        : inquiry.compare(policies).stream()
            .max(Comparator.comparingDouble(effect -> effect.after(Audit.ATTAINMENT)));
  }

  static Change under(String policy) {
    return Change.of(policy, Map.of("policy", policy));
  }

  /**
   * What makes the site enforce its classes: nothing, a policy of the study, or else the steps for
   * it on top of its own.
   */
  static Change of(Inquiry inquiry) {
    return isIn(inquiry.scenario())
        ? Change.of("today's policy", Map.of())
        : best(inquiry).map(Effect::change).orElse(steps());
  }

  static Change steps() {
    return new Change(
        "priority by class",
        Map.of(),
        List.of(),
        Stream.of("admit", "class-order", "reserve").map(PluginConfig::of).toList(),
        List.of("admit", "reserve"));
  }

  /** Of the classes of the first contract that is in force, in their order. Each ends in a dot. */
  static List<String> classPaths(Scenario scenario) {
    List<String> all =
        scenario.settings().stream()
            .map(SettingValue::path)
            .filter(path -> path.matches("contract\\..+\\..+\\.price"))
            .map(path -> path.replaceFirst("price$", ""))
            .toList();
    return all.stream().filter(path -> contract(path).equals(contract(all.get(0)))).toList();
  }

  /** Of a class's path, with its dot. */
  static String contract(String classPath) {
    return classPath.replaceFirst("[^.]+\\.$", "");
  }

  static String className(String classPath) {
    return classPath.substring(contract(classPath).length(), classPath.length() - 1);
  }

  static double number(Scenario scenario, String path) {
    return Double.parseDouble(scenario.value(path).orElse("0"));
  }
}
