package org.schedwright.ui.internal.widgets;

import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Composite;
import org.schedwright.formula.Builtin;
import org.schedwright.formula.Formula;
import org.schedwright.formula.FormulaException;
import org.schedwright.formula.Token;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Field;
import org.schedwright.ui.Ui;

/**
 * The colours and the words of formulas.
 *
 * @param complain hears the first fault, or nothing
 */
public record FormulaLanguage(List<Field> variables, Consumer<String> complain)
    implements CodeField.Language {
  public static final Color NUMBER = Ui.colour(0x007A5A);
  private static final Color QUOTED = Ui.colour(0x882255);
  private static final List<String> WORDS = List.of("and", "or", "not");

  /**
   * A line of a grid with two columns. Enter and leaving the field commit it. Returns the way to
   * show a formula there.
   */
  Consumer<String> field(Composite row, String id, Consumer<String> commit) {
    var field = new CodeField(row, id, false, this);
    StyledText text = field.text();
    GridDataFactory.fillDefaults()
        .span(2, 1)
        .grab(true, false)
        .hint(60, SWT.DEFAULT)
        .applyTo(field.control());
    text.addListener(
        SWT.KeyDown,
        event -> {
          if (event.character == SWT.CR && !field.isCompleting()) {
            commit.accept(text.getText());
          }
        });
    text.addListener(
        SWT.FocusOut,
        event ->
            text.getDisplay()
                .asyncExec(
                    () -> {
                      if (!text.isDisposed() && !field.isCompleting()) {
                        commit.accept(text.getText());
                      }
                    }));
    return formula -> {
      if (!formula.equals(text.getText().strip())) {
        field.setText(formula);
      }
    };
  }

  /** For a formula that begins at an offset. */
  public static List<StyleRange> colours(String formula, int offset) {
    List<Token> tokens = Token.split(formula);
    return IntStream.range(0, tokens.size() - 1)
        .mapToObj(
            i -> {
              Token token = tokens.get(i);
              boolean keyword =
                  token.kind() == Token.Kind.NAME
                      && (tokens.get(i + 1).text().equals("(")
                          || WORDS.contains(token.text().toLowerCase(Locale.ROOT)));
              Color colour =
                  switch (token.kind()) {
                    case NUMBER, DURATION -> NUMBER;
                    case TEXT -> QUOTED;
                    case NAME -> keyword ? Ui.INK : Ui.BETTER;
                    default -> Ui.INK;
                  };
              return new StyleRange(
                  offset + token.from(),
                  token.text().length(),
                  colour,
                  null,
                  keyword ? SWT.BOLD : SWT.NORMAL);
            })
        .toList();
  }

  @Override
  public List<StyleRange> styles(String text) {
    List<StyleRange> styles = colours(text, 0);
    try {
      Formula.parse(text, variables);
      complain.accept("");
    } catch (FormulaException fault) {
      CodeField.underline(
          styles,
          Math.min(fault.from(), text.stripTrailing().length()),
          Math.min(fault.to(), text.stripTrailing().length()));
      complain.accept(InputException.explain(fault));
    }
    return styles;
  }

  @Override
  public Stream<ContentProposal> proposals(String text, int caret) {
    List<Token> tokens = Token.split(text);
    return Stream.of(
            IntStream.range(0, tokens.size() - 1)
                .filter(
                    i ->
                        tokens.get(i + 1).text().equals("=")
                            && (i == 0 || tokens.get(i - 1).text().equals(";"))
                            && tokens.get(i).to() < caret)
                .mapToObj(i -> new ContentProposal(tokens.get(i).text())),
            variables.stream()
                .map(
                    field ->
                        new ContentProposal(field.id(), field.id() + ": " + field.help(), null)),
            Stream.of(Builtin.values())
                .map(function -> new ContentProposal(function.id() + "(", function.help(), null)),
            Stream.of(
                new ContentProposal("if(", "if(test, a, b): a if the test holds, or else b", null),
                new ContentProposal(
                    "column(\"", "column(\"name\"): one of the log's own columns", null)),
            WORDS.stream().map(word -> new ContentProposal(word + " ")))
        .flatMap(some -> some);
  }
}
