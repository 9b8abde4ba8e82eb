package org.schedwright.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Currency;
import java.util.Locale;
import org.schedwright.model.table.Unit;

/** Amounts in the user's currency. */
public final class Money {
  private Money() {}

  /** Such as "€" or "CHF". */
  public static String symbol() {
    return Currency.getInstance(Preferences.get(Preferences.CURRENCY)).getSymbol(Locale.ENGLISH);
  }

  /** Such as "€146,400", "€2.50" or "€0.0312". */
  public static String format(double amount) {
    double size = Math.abs(amount);
    boolean whole = size >= 100 || size == Math.rint(size);
    String digits =
        whole
            ? Unit.count(Math.round(size))
            : size >= 0.1
                ? String.format(Locale.ROOT, "%.2f", size)
                : new BigDecimal(size, new MathContext(3)).stripTrailingZeros().toPlainString();
    return (amount < 0 ? "−" : "") + symbol() + (symbol().matches("\\p{L}+") ? " " : "") + digits;
  }

  /**
   * The text without the currency's symbol or code. It fails on another currency's symbol, since no
   * amount is converted.
   */
  public static String bare(String text) {
    String bare =
        text.replace(symbol(), "").replace(Preferences.get(Preferences.CURRENCY), "").strip();
    if (bare.matches(".*\\p{Sc}.*")) {
      throw new InputException(
          "\""
              + text
              + "\" is not in "
              + Preferences.get(Preferences.CURRENCY)
              + ". Leave the symbol out, or choose the currency in the preferences.");
    }
    return bare;
  }
}
