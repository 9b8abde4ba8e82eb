package org.schedwright.ui.internal.widgets;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.bindings.keys.KeyStroke;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.fieldassist.IContentProposalListener;
import org.eclipse.jface.fieldassist.IControlContentAdapter;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.schedwright.formula.Builtin;
import org.schedwright.formula.Formula;
import org.schedwright.formula.FormulaException;
import org.schedwright.formula.Token;
import org.schedwright.model.InputException;
import org.schedwright.model.table.Field;
import org.schedwright.ui.Ui;

/**
 * A line for a formula, with colours, completion, and the first fault underlined as it is typed.
 */
final class FormulaField {
  private static final Color NUMBER = Ui.colour(0x007A5A);
  private static final Color QUOTED = Ui.colour(0x882255);
  private static final List<String> WORDS = List.of("and", "or", "not", "if");

  private final StyledText text;
  private final List<Field> variables;
  private final Consumer<String> complain;
  private final ContentProposalAdapter completion;

  /** True after Ctrl+Space, which lists everything. */
  private boolean asked;

  /** It fills a line of a grid with two columns. Enter and leaving the field commit it. */
  FormulaField(
      Composite row,
      String id,
      List<Field> variables,
      Consumer<String> commit,
      Consumer<String> complain) {
    this.variables = variables;
    this.complain = complain;
    text = Ui.named(new StyledText(row, SWT.SINGLE | SWT.BORDER), id);
    text.setFont(JFaceResources.getTextFont());
    text.setBackground(Ui.WHITE);
    text.setMargins(6, 5, 6, 5);
    GridDataFactory.fillDefaults().span(2, 1).grab(true, false).hint(60, SWT.DEFAULT).applyTo(text);
    text.addListener(SWT.Modify, event -> mark());
    text.addListener(SWT.KeyDown, event -> key(event, commit));
    text.addListener(
        SWT.FocusOut,
        event ->
            text.getDisplay()
                .asyncExec(
                    () -> {
                      if (!text.isDisposed() && !isCompleting()) {
                        commit.accept(text.getText());
                      }
                    }));
    completion =
        new ContentProposalAdapter(
            text,
            new Caret(),
            (contents, position) -> proposals(position),
            KeyStroke.getInstance(SWT.CTRL, SWT.SPACE),
            "abcdefghijklmnopqrstuvwxyz".toCharArray());
    completion.setProposalAcceptanceStyle(ContentProposalAdapter.PROPOSAL_IGNORE);
    completion.setPopupSize(new Point(520, 170));
    completion.addContentProposalListener((IContentProposalListener) this::accept);
    text.addVerifyKeyListener(
        event ->
            event.doit =
                !(isCompleting()
                    && (event.keyCode == SWT.ARROW_UP
                        || event.keyCode == SWT.ARROW_DOWN
                        || event.character == SWT.TAB)));
    text.addListener(
        SWT.Traverse,
        event ->
            event.doit |=
                !isCompleting()
                    && (event.detail == SWT.TRAVERSE_TAB_NEXT
                        || event.detail == SWT.TRAVERSE_TAB_PREVIOUS));
  }

  private void key(Event event, Consumer<String> commit) {
    asked = (event.stateMask & SWT.CTRL) != 0 && event.keyCode == SWT.SPACE;
    if ((event.stateMask & SWT.MOD1) != 0 && event.keyCode == 'a') {
      text.selectAll();
    } else if (event.character == SWT.CR && !isCompleting()) {
      commit.accept(text.getText());
    }
  }

  private boolean isCompleting() {
    return completion.isProposalPopupOpen();
  }

  void setText(String formula) {
    if (!formula.equals(text.getText().strip())) {
      text.setText(formula);
    }
  }

  private void mark() {
    String formula = text.getText();
    List<Token> tokens = Token.split(formula);
    int from = 0;
    int to = 0;
    try {
      Formula.parse(formula, variables);
      complain.accept("");
    } catch (FormulaException fault) {
      // A formula that ends too soon has its last token marked.
      from =
          fault.from() < fault.to()
              ? fault.from()
              : tokens.get(Math.max(0, tokens.size() - 2)).from();
      to = fault.to();
      complain.accept(InputException.explain(fault));
    }
    List<StyleRange> styles = new ArrayList<>();
    for (int i = 0; i + 1 < tokens.size(); i++) {
      Token token = tokens.get(i);
      StyleRange style = style(token, tokens.get(i + 1).text().equals("("));
      style.underline = token.from() < to && token.to() > from;
      style.underlineStyle = SWT.UNDERLINE_ERROR;
      style.foreground = style.underline ? Ui.WORSE : style.foreground;
      styles.add(style);
    }
    text.setStyleRanges(styles.toArray(StyleRange[]::new));
  }

  private static StyleRange style(Token token, boolean called) {
    boolean keyword =
        token.kind() == Token.Kind.NAME
            && (called || WORDS.contains(token.text().toLowerCase(Locale.ROOT)));
    Color colour =
        switch (token.kind()) {
          case NUMBER, DURATION -> NUMBER;
          case TEXT -> QUOTED;
          case NAME -> keyword ? Ui.INK : Ui.BETTER;
          default -> Ui.INK;
        };
    return new StyleRange(
        token.from(), token.text().length(), colour, null, keyword ? SWT.BOLD : SWT.NORMAL);
  }

  private Optional<Token> tokenBefore(int position) {
    return Token.split(text.getText()).stream()
        .filter(token -> token.from() < position && position <= token.to())
        .findFirst();
  }

  /** None once the word is complete, so that Enter then commits. */
  private IContentProposal[] proposals(int position) {
    Optional<Token> token =
        tokenBefore(position).filter(before -> before.kind() != Token.Kind.SIGN);
    String typed = token.map(word -> word.text().toLowerCase(Locale.ROOT)).orElse("");
    if (typed.isEmpty() && !asked
        || WORDS.contains(typed)
        || variables.stream().anyMatch(field -> field.id().equalsIgnoreCase(typed))) {
      return new IContentProposal[0];
    }
    return Stream.of(
            variables.stream()
                .map(
                    field ->
                        new ContentProposal(field.id(), field.id() + ": " + field.help(), null)),
            Stream.of(Builtin.values())
                .map(function -> new ContentProposal(function.id() + "(", function.help(), null)),
            Stream.of(
                new ContentProposal("if(", "if(test, a, b): a if the test holds, or else b", null)))
        .flatMap(some -> some)
        .filter(proposal -> proposal.getContent().toLowerCase(Locale.ROOT).startsWith(typed))
        .toArray(IContentProposal[]::new);
  }

  private void accept(IContentProposal proposal) {
    Token word =
        tokenBefore(text.getCaretOffset())
            .filter(token -> token.kind() == Token.Kind.NAME)
            .orElse(new Token(Token.Kind.NAME, "", text.getCaretOffset()));
    text.replaceTextRange(word.from(), word.text().length(), proposal.getContent());
    text.setCaretOffset(word.from() + proposal.getContent().length());
  }

  /** JFace has no adapter for styled text. */
  @NonNullByDefault({})
  private final class Caret implements IControlContentAdapter {
    @Override
    public String getControlContents(Control control) {
      return text.getText();
    }

    @Override
    public void setControlContents(Control control, String contents, int position) {
      text.setText(contents);
      text.setCaretOffset(position);
    }

    @Override
    public void insertControlContents(Control control, String contents, int position) {
      text.insert(contents);
    }

    @Override
    public int getCursorPosition(Control control) {
      return text.getCaretOffset();
    }

    @Override
    public void setCursorPosition(Control control, int position) {
      text.setCaretOffset(position);
    }

    @Override
    public Rectangle getInsertionBounds(Control control) {
      return new Rectangle(
          text.getLocationAtOffset(text.getCaretOffset()).x, 0, 1, text.getSize().y);
    }
  }
}
