package org.schedwright.questions.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import org.schedwright.study.Inquiry;

/** What several questions ask of the site. */
final class SiteSettings {
  private SiteSettings() {}

  static final String CORES = "platform.cores";

  static boolean has(Inquiry inquiry, String path) {
    return inquiry.scenario().value(path).isPresent();
  }

  /** A grid has no size of its own. */
  static boolean isCluster(Inquiry inquiry) {
    return has(inquiry, CORES);
  }

  /** To two digits. */
  static double round(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(2)).doubleValue();
  }

  static String percent(double part) {
    return Math.round(100 * part) + "%";
  }
}
