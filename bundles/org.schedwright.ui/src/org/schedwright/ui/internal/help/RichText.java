package org.schedwright.ui.internal.help;

import java.util.Optional;
import java.util.function.Consumer;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.StrongEmphasis;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.schedwright.ui.Ui;

/** A paragraph of the manual, with its emphasis, code and links. It can be selected and copied. */
final class RichText {
  private RichText() {}

  static StyledText plain(Composite parent, String text) {
    var field = new StyledText(parent, SWT.WRAP | SWT.READ_ONLY);
    field.setText(text);
    field.setCaret(null);
    field.setLineSpacing(2);
    field.setForeground(Ui.INK);
    field.setBackground(Ui.WHITE);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(field);
    return field;
  }

  /** A click on a link passes its destination on. */
  static StyledText of(Composite parent, Node block, Consumer<String> follow) {
    StyledText field = plain(parent, "");
    Manual.children(block).forEach(child -> append(field, child, new StyleRange()));
    field.addListener(
        SWT.MouseMove,
        event ->
            field.setCursor(
                event.display.getSystemCursor(
                    linkAt(field, event).isPresent() ? SWT.CURSOR_HAND : SWT.CURSOR_IBEAM)));
    field.addListener(
        SWT.MouseUp,
        event ->
            linkAt(field, event)
                .filter(link -> field.getSelectionCount() == 0)
                .ifPresent(link -> event.display.asyncExec(() -> follow.accept(link))));
    return field;
  }

  private static Optional<String> linkAt(StyledText field, Event event) {
    int offset = field.getOffsetAtPoint(new Point(event.x, event.y));
    return offset < 0 || offset >= field.getCharCount()
        ? Optional.empty()
        : Optional.ofNullable(field.getStyleRangeAtOffset(offset))
            .filter(style -> style.underline)
            .map(style -> String.valueOf(style.data));
  }

  private static void append(StyledText field, Node node, StyleRange outer) {
    var style = (StyleRange) outer.clone();
    if (node instanceof Link link) {
      style.underline = true;
      style.foreground = Ui.BETTER;
      style.data = link.getDestination();
    } else if (node instanceof Code) {
      style.font = JFaceResources.getTextFont();
      style.background = Ui.CARD;
    } else if (node instanceof StrongEmphasis) {
      style.fontStyle |= SWT.BOLD;
    } else if (node instanceof Emphasis) {
      style.fontStyle |= SWT.ITALIC;
    }
    String text = Manual.literal(node);
    if (!text.isEmpty()) {
      style.start = field.getCharCount();
      style.length = text.length();
      field.append(text);
      field.setStyleRange(style);
    }
    Manual.children(node).forEach(child -> append(field, child, style));
  }
}
