package org.schedwright.sla.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
}
