package org.schedwright.questions.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import org.schedwright.study.Inquiry;
import org.schedwright.study.SettingValue;

/** What several questions ask of the site. */
final class Sites {
  private Sites() {}

  static Optional<String> value(Inquiry inquiry, String path) {
    return inquiry.scenario().settings().stream()
        .filter(setting -> setting.path().equals(path))
        .map(SettingValue::value)
        .findFirst();
  }

  static boolean has(Inquiry inquiry, String path) {
    return value(inquiry, path).isPresent();
  }

  /** To two digits. */
  static double round(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(2)).doubleValue();
  }

  static String percent(double part) {
    return Math.round(100 * part) + "%";
  }
}
