package org.schedwright.formula;

import org.schedwright.model.InputException;

/** A fault in a formula, with its place. */
public final class FormulaException extends InputException {
  private static final long serialVersionUID = 1L;
  private final String reason;
  private final int from;
  private final int to;

  FormulaException(String message, Token at) {
    super(message + " (at character " + (at.from() + 1) + ")");
    reason = message;
    from = at.from();
    to = at.to();
  }

  /** The offset of the first character at fault. */
  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  /** The message without the place. */
  public String reason() {
    return reason;
  }
}
