package org.schedwright.ui.internal.widgets;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.bindings.keys.KeyStroke;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.fieldassist.IControlContentAdapter;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.text.Document;
import org.eclipse.jface.text.IUndoManager;
import org.eclipse.jface.text.TextViewerUndoManager;
import org.eclipse.jface.text.source.CompositeRuler;
import org.eclipse.jface.text.source.LineNumberRulerColumn;
import org.eclipse.jface.text.source.SourceViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.schedwright.ui.Ui;

/**
 * A field for a small language, with colours, completion, faults underlined as they are typed, and
 * an undo of its own.
 */
public final class CodeField {
  private static final String UNDO = "org.schedwright.undo";
  private static final int UNDO_STEPS = 200;
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_+-]*$");

  /** What a field knows of its text. */
  public interface Language {
    /** In their order, and not overlapping. It is asked after every change. */
    List<StyleRange> styles(String text);

    /** All that could stand at the caret. */
    Stream<ContentProposal> proposals(String text, int caret);
  }

  private final SourceViewer viewer;
  private final StyledText text;
  private final Language language;
  private final ContentProposalAdapter completion;

  /** True after Ctrl+Space, which lists everything. */
  private boolean asked;

  /** One with several lines numbers them. */
  public CodeField(Composite parent, String id, boolean lines, Language language) {
    this.language = language;
    var ruler = new CompositeRuler();
    var numbers = new LineNumberRulerColumn();
    numbers.setForeground(Ui.FADED);
    numbers.setBackground(Ui.WHITE);
    ruler.addDecorator(0, numbers);
    viewer =
        new SourceViewer(
            parent,
            lines ? ruler : null,
            lines ? SWT.MULTI | SWT.V_SCROLL | SWT.H_SCROLL : SWT.SINGLE | SWT.BORDER);
    viewer.setDocument(new Document());
    var undo = new TextViewerUndoManager(UNDO_STEPS);
    undo.connect(viewer);
    viewer.setUndoManager(undo);
    text = Ui.named(viewer.getTextWidget(), id);
    text.setData(UNDO, undo);
    text.setFont(JFaceResources.getTextFont());
    numbers.setFont(text.getFont());
    text.setBackground(Ui.WHITE);
    text.setAlwaysShowScrollBars(false);
    text.setMargins(6, lines ? 0 : 5, 6, 5);
    viewer.addTextListener(
        event -> text.setStyleRanges(language.styles(text.getText()).toArray(StyleRange[]::new)));
    text.addListener(SWT.KeyDown, this::key);
    completion =
        new ContentProposalAdapter(
            text,
            new Caret(),
            (contents, position) -> proposals(position),
            KeyStroke.getInstance(SWT.CTRL, SWT.SPACE),
            "abcdefghijklmnopqrstuvwxyz".toCharArray());

    completion.setPopupSize(new Point(560, 170));

    viewer.prependVerifyKeyListener(
        event ->
            event.doit =
                !(isCompleting()
                    && Set.of(SWT.ARROW_UP, SWT.ARROW_DOWN, (int) SWT.TAB, (int) SWT.CR)
                        .contains(event.keyCode)));
    text.addListener(
        SWT.Traverse,
        event ->
            event.doit |=
                !isCompleting()
                    && (event.detail == SWT.TRAVERSE_TAB_NEXT
                        || event.detail == SWT.TRAVERSE_TAB_PREVIOUS));
  }

  /** That of the field in which the user is typing. */
  public static Optional<IUndoManager> typing() {
    return Optional.ofNullable(Display.getCurrent().getFocusControl())
        .map(control -> (IUndoManager) control.getData(UNDO));
  }

  /** The styles with a stretch underlined, as far as they cover it. */
  public static void underline(List<StyleRange> styles, int from, int to) {
    styles.stream()
        .filter(
            style ->
                style.start < Math.max(to, from + 1)
                    && style.start + style.length > (from < to ? from : from - 1))
        .forEach(
            style -> {
              style.underline = true;
              style.underlineStyle = SWT.UNDERLINE_ERROR;
              style.foreground = Ui.WORSE;
            });
  }

  /** For its layout. */
  public Control control() {
    return viewer.getControl();
  }

  public StyledText text() {
    return text;
  }

  public void onChange(Runnable listener) {
    viewer.addTextListener(event -> listener.run());
  }

  /** What was typed before cannot be undone after that. */
  public void setText(String content) {
    int caret = text.getCaretOffset();
    viewer.getDocument().set(content);
    viewer.getUndoManager().reset();
    text.setCaretOffset(Math.min(caret, content.length()));
  }

  public boolean isCompleting() {
    return completion.isProposalPopupOpen();
  }

  private void key(Event event) {
    asked = (event.stateMask & SWT.CTRL) != 0 && event.keyCode == SWT.SPACE;
    if ((event.stateMask & SWT.MOD1) != 0 && event.keyCode == 'a') {
      text.selectAll();
    }
  }

  /** A step's name may have a hyphen, which elsewhere is a minus. */
  private String typed(int caret, String candidate) {
    String before = text.getText().substring(Math.max(0, caret - 40), caret);
    String word = WORD.matcher(before).results().findFirst().map(MatchResult::group).orElse("");
    return candidate.contains("-") ? word : word.replaceFirst(".*[-+]", "");
  }

  /** None once the word is complete, so that Enter then does what it always does. */
  private IContentProposal[] proposals(int caret) {
    List<ContentProposal> fitting =
        language
            .proposals(text.getText(), caret)
            .filter(
                proposal -> {
                  String typed = typed(caret, proposal.getContent());
                  return (asked || !typed.isEmpty())
                      && proposal.getContent().regionMatches(true, 0, typed, 0, typed.length());
                })
            .toList();
    boolean complete =
        fitting.stream()
            .anyMatch(
                proposal ->
                    proposal
                        .getContent()
                        .strip()
                        .equalsIgnoreCase(typed(caret, proposal.getContent())));
    return complete && !asked ? new IContentProposal[0] : fitting.toArray(IContentProposal[]::new);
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
      int length = typed(text.getCaretOffset(), contents).length();
      int from = text.getCaretOffset() - length;
      text.replaceTextRange(from, length, contents);
      text.setCaretOffset(from + contents.length());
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
      Point caret = text.getLocationAtOffset(text.getCaretOffset());
      return new Rectangle(caret.x, caret.y, 1, text.getLineHeight());
    }
  }
}
