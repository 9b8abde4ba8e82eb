package org.schedwright.ui;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.FontData;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.Widget;

/** Small builders for controls, and the window's few colours. */
public final class Ui {
  public static final Color WHITE = colour(0xFFFFFF);
  public static final Color INK = colour(0x222222);
  public static final Color MUTED = colour(0x666666);
  public static final Color FADED = colour(0xB0B0B0);
  public static final Color BETTER = colour(0x0062A0);
  public static final Color WORSE = colour(0xB84A00);
  public static final Color BEST = colour(0xDDF1E8);

  /** The ground of a tile or a card. */
  public static final Color CARD = colour(0xF3F5F8);

  private static final String ID = "org.eclipse.e4.ui.css.id";

  private Ui() {}

  public static Color colour(int rgb) {
    return new Color(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF);
  }

  /** Keeps an ampersand in users' text from becoming a mnemonic. */
  public static String literal(String text) {
    return text.replace("&", "&&");
  }

  /** Names a widget, for style sheets and drivers. */
  public static <W extends Widget> W named(W widget, String id) {
    widget.setData(ID, id);
    return widget;
  }

  /** Empty for a widget with no name. */
  public static String nameOf(Widget widget) {
    return Objects.toString(widget.getData(ID), "");
  }

  /** The control of that name, at or below the root. */
  public static Optional<Control> find(Control root, String id) {
    Control[] children = root instanceof Composite parent ? parent.getChildren() : new Control[0];
    return id.equals(nameOf(root))
        ? Optional.of(root)
        : Arrays.stream(children).flatMap(child -> find(child, id).stream()).findFirst();
  }

  public static Font bold() {
    return JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT);
  }

  /** Bold, and larger by a factor. */
  public static Font large(double factor) {
    String name = "org.schedwright.large." + factor;
    if (!JFaceResources.getFontRegistry().hasValueFor(name)) {
      FontData font = bold().getFontData()[0];
      font.setHeight((int) Math.round(factor * font.getHeight()));
      JFaceResources.getFontRegistry().put(name, new FontData[] {font});
    }
    return JFaceResources.getFont(name);
  }

  /** Its action runs later, since that may dispose it. Users' text shows no mark-up. */
  public static Link link(Composite parent, String text, Runnable action) {
    var link = new Link(parent, SWT.NONE);
    link.setText("<a>" + literal(text).replace('<', '‹') + "</a>");
    link.addListener(SWT.Selection, event -> event.display.asyncExec(action));
    return link;
  }

  /** Controls side by side, which go on in the next line where it is narrow. */
  public static Composite flow(Composite parent, int spacing) {
    var flow = new Composite(parent, SWT.NONE);
    var layout = RowLayoutFactory.fillDefaults().spacing(spacing).create();
    layout.center = true;
    flow.setLayout(layout);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(flow);
    return flow;
  }

  public static void copy(String text) {
    var clipboard = new Clipboard(Display.getCurrent());
    clipboard.setContents(new Object[] {text}, new Transfer[] {TextTransfer.getInstance()});
    clipboard.dispose();
  }

  /** A white column that fills a part. */
  public static Composite page(Composite parent) {
    parent.setLayout(new FillLayout());
    var page = new Composite(parent, SWT.NONE);
    page.setBackground(WHITE);
    page.setBackgroundMode(SWT.INHERIT_DEFAULT);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(page);
    return page;
  }

  /** A column that fills its parent. */
  public static Composite column(Composite parent) {
    Composite column = fill(new Composite(parent, SWT.NONE));
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(column);
    return column;
  }

  /** Buttons of which each shows one of the pages, and hides the others. */
  public static void tabs(ToolBar bar, List<String> labels, List<Control> pages) {
    for (String label : labels) {
      ToolItem tab = named(new ToolItem(bar, SWT.RADIO), "page." + label);
      tab.setText(label);
      tab.setSelection(bar.getItemCount() == 1);
      Control shown = pages.get(labels.indexOf(label));
      show(shown, tab.getSelection());
      tab.addListener(
          SWT.Selection,
          event -> {
            show(shown, tab.getSelection());
          });
    }
  }

  /** As a click on it would. */
  public static void selectTab(ToolBar bar, int place) {
    Stream.of(bar.getItems()).forEach(tab -> tab.setSelection(tab == bar.getItem(place)));
    Stream.of(bar.getItems()).forEach(tab -> tab.notifyListeners(SWT.Selection, new Event()));
  }

  /** A grid as wide as its parent. */
  public static Composite row(Composite parent, int columns, int margin) {
    var row = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults()
        .numColumns(columns)
        .margins(margin, margin / 3)
        .spacing(6, 2)
        .applyTo(row);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(row);
    return row;
  }

  public static Label label(Composite parent, String text) {
    var label = new Label(parent, SWT.NONE);
    label.setText(literal(text));
    return label;
  }

  /** Text that wraps to the width it is given. */
  public static Label paragraph(Composite parent, String text, Color colour) {
    var label = new Label(parent, SWT.WRAP);
    label.setText(literal(text));
    label.setForeground(colour);
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(60, SWT.DEFAULT)
        .applyTo(label);
    return label;
  }

  public static Label heading(Composite parent, String text) {
    Label heading = paragraph(parent, text, INK);
    heading.setFont(bold());
    return heading;
  }

  public static Button button(Composite parent, String text, Runnable action) {
    var button = new Button(parent, SWT.PUSH);
    button.setText(text);
    button.addListener(SWT.Selection, event -> action.run());
    return button;
  }

  public static ToolItem tool(ToolBar bar, String text, String tooltip, Runnable action) {
    var item = new ToolItem(bar, SWT.PUSH);
    item.setText(text);
    item.setToolTipText(tooltip);
    item.addListener(SWT.Selection, event -> action.run());
    return item;
  }

  public static <C extends Control> C fill(C control) {
    // GTK warns of a scroll bar that is shorter than its slider, as in a view that has no size yet.
    int least =
        control instanceof Table || control instanceof Tree || control instanceof ScrolledComposite
            ? 64
            : 1;
    GridDataFactory.fillDefaults()
        .grab(true, true)
        .hint(60, 30)
        .minSize(least, least)
        .applyTo(control);
    return control;
  }

  /** A hidden control takes no room in its grid. */
  public static void show(Control control, boolean visible) {
    if (control.getLayoutData() == null) {
      control.setLayoutData(new GridData());
    }
    var data = (GridData) control.getLayoutData();
    if (data.exclude == visible) {
      data.exclude = !visible;
      control.setVisible(visible);
      control.requestLayout();
    }
  }

  /** Changes a label, and lays it out again only if need be. */
  public static void setText(Label label, String text) {
    if (!label.getText().equals(literal(text))) {
      label.setText(literal(text));
      label.requestLayout();
    }
  }

  /**
   * A tooltip that keeps away while one works in the field, as it would cover the outcome below.
   */
  public static void help(Control field, String text) {
    field.setToolTipText(text);
    field.addListener(SWT.FocusIn, event -> field.setToolTipText(""));
    field.addListener(SWT.FocusOut, event -> field.setToolTipText(text));
    field.addListener(SWT.MouseExit, event -> field.setToolTipText(text));
  }

  /** Runs the action twice a second for as long as the control lives. */
  public static void everyHalfSecond(Control owner, Runnable action) {
    owner
        .getDisplay()
        .timerExec(
            500,
            () -> {
              if (!owner.isDisposed()) {
                action.run();
                everyHalfSecond(owner, action);
              }
            });
  }

  /** Calls back when the user has finished a text: on Enter, or on leaving the field. */
  public static void onCommit(Text text, Runnable commit) {
    text.addListener(SWT.DefaultSelection, event -> commit.run());
    // Later, since the edit may dispose the control that is taking the focus.
    text.addListener(
        SWT.FocusOut,
        event ->
            text.getDisplay()
                .asyncExec(
                    () -> {
                      if (!text.isDisposed()) {
                        commit.run();
                      }
                    }));
  }

  /** Shares the pixels of an image of three bytes each. Any thread may call it. */
  public static ImageData imageData(BufferedImage image) {
    return new ImageData(
        image.getWidth(),
        image.getHeight(),
        24,
        new PaletteData(0xFF, 0xFF00, 0xFF0000),
        1,
        ((DataBufferByte) image.getRaster().getDataBuffer()).getData());
  }
}
