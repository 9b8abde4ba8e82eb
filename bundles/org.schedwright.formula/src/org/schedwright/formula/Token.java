package org.schedwright.formula;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word, number or sign of a formula, and the offset at which it begins. */
public record Token(Kind kind, String text, int from) {
  /** In the order of the pattern's groups. */
  public enum Kind {
    DURATION,
    NUMBER,
    NAME,
    TEXT,
    SIGN,
    STRAY,
    END
  }

  private static final Pattern NEXT =
      Pattern.compile(
          "(\\d++(?:\\.\\d++)?+"
              + " ?(?:s|min|h|d|w)\\b(?!\\())|((?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d{1,3})?)|(\\p{L}[\\p{L}\\d_]*+)|(\"[^\"]*+\"|'[^']*+')|(<=|>=|==|!=|&&|\\|\\||[-+*/%^(),<>!?:=;])|([^\\s\\h])");

  /**
   * Never fails, so that a formula can be coloured while it is typed. The last token is the end.
   */
  public static List<Token> split(String formula) {
    List<Token> tokens = new ArrayList<>();
    for (Matcher next = NEXT.matcher(formula); next.find(); ) {
      int group = 1;
      while (next.start(group) < 0) {
        group++;
      }
      tokens.add(new Token(Kind.values()[group - 1], next.group(), next.start()));
    }
    tokens.add(new Token(Kind.END, "", formula.length()));
    return tokens;
  }

  public int to() {
    return from + text.length();
  }
}
