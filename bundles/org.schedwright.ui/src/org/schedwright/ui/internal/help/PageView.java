package org.schedwright.ui.internal.help;

import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.schedwright.ui.Ui;

/** Lays out one page of the manual. It needs no browser, which many servers lack. */
final class PageView {
  /** Of the text, in pixels. */
  static final int WIDTH = 780;

  private static final int SCROLL_STEP = 40;

  private final ScrolledComposite scroller;
  private final Consumer<String> open;
  private final Map<String, Control> headings = new HashMap<>();
  private String page = "";

  /** A click on a link opens its address. */
  PageView(Composite parent, Consumer<String> open) {
    this.open = open;
    scroller = Ui.fill(new ScrolledComposite(parent, SWT.V_SCROLL | SWT.H_SCROLL));
    scroller.setBackground(Ui.WHITE);
    scroller.getVerticalBar().setIncrement(SCROLL_STEP);
  }

  void show(String address) {
    if (!Manual.pageOf(address).equals(page)) {
      page = Manual.pageOf(address);
      build();
    }
    Optional<Control> heading =
        Optional.ofNullable(headings.get(address.substring(address.indexOf('#') + 1)));
    scroller.setOrigin(0, heading.map(control -> control.getLocation().y).orElse(0));
  }

  /** Scrolls if the key is an arrow or a page key. */
  void press(int key) {
    int screen = scroller.getClientArea().height - SCROLL_STEP;
    Map<Integer, Integer> steps =
        Map.of(
            SWT.ARROW_DOWN,
            SCROLL_STEP,
            SWT.ARROW_UP,
            -SCROLL_STEP,
            SWT.PAGE_DOWN,
            screen,
            SWT.PAGE_UP,
            -screen);
    scroller.setOrigin(0, scroller.getOrigin().y + steps.getOrDefault(key, 0));
  }

  private void build() {
    Stream.of(scroller.getChildren()).forEach(Control::dispose);
    headings.clear();
    Composite body = Ui.named(new Composite(scroller, SWT.NONE), "help.page");
    body.setBackground(Ui.WHITE);
    body.setBackgroundMode(SWT.INHERIT_DEFAULT);
    GridLayoutFactory.fillDefaults().margins(24, 12).spacing(0, 10).applyTo(body);
    Manual.children(Manual.read(page)).forEach(block -> add(body, block));
    Stream.of(body.getChildren())
        .forEach(
            child ->
                ((GridData) child.getLayoutData()).widthHint = WIDTH - child.computeSize(0, 0).x);
    body.pack();
    scroller.setContent(body);
  }

  private StyledText text(Composite parent, Node block) {
    return RichText.of(parent, block, link -> open.accept(Manual.resolve(page, link)));
  }

  private void add(Composite parent, Node block) {
    if (block instanceof Heading heading) {
      StyledText title = text(parent, block);
      title.setFont(Ui.large(1 + 0.8 / Math.pow(heading.getLevel(), 1.5)));
      title.setTopMargin(8);
      headings.put(Manual.anchor(block), title);
    } else if (block instanceof FencedCodeBlock code) {
      StyledText listing = RichText.plain(parent, code.getLiteral().stripTrailing());
      listing.setFont(JFaceResources.getTextFont());
      listing.setBackground(Ui.CARD);
      listing.setMargins(10, 8, 10, 8);
    } else if (block instanceof TableBlock) {
      table(parent, block);
    } else if (block instanceof ListBlock) {
      list(parent, block);
    } else if (block.getFirstChild() instanceof org.commonmark.node.Image picture) {
      picture(parent, Manual.resolve(page, picture.getDestination()));
    } else {
      text(parent, block);
    }
  }

  private void list(Composite parent, Node block) {
    Composite items = Ui.row(parent, 2, 0);
    List<Node> all = Manual.children(block).toList();
    for (Node item : all) {
      Label mark =
          Ui.label(items, block instanceof OrderedList ? all.indexOf(item) + 1 + "." : "•");
      GridDataFactory.swtDefaults().align(SWT.END, SWT.BEGINNING).applyTo(mark);
      ((GridData) text(items, item).getLayoutData()).widthHint = WIDTH - 30;
    }
  }

  /** A column's share of the width grows with its longest text, but more slowly. */
  private void table(Composite parent, Node block) {
    List<List<Node>> rows =
        Manual.children(block)
            .flatMap(Manual::children)
            .map(row -> Manual.children(row).toList())
            .toList();
    double[] weights = new double[rows.get(0).size()];
    Arrays.setAll(
        weights,
        column ->
            Math.pow(
                4
                    + rows.stream()
                        .mapToInt(row -> Manual.text(row.get(column)).length())
                        .max()
                        .orElse(0),
                0.6));
    double scale = (WIDTH - 16.0 * weights.length) / Arrays.stream(weights).sum();
    Composite grid = Ui.row(parent, weights.length, 0);
    GridLayoutFactory.fillDefaults()
        .numColumns(weights.length)
        .spacing(0, 1)
        .margins(0, 1)
        .applyTo(grid);
    grid.setBackground(Ui.colour(0xDDE1E6));
    for (List<Node> row : rows) {
      for (int column = 0; column < weights.length; column++) {
        StyledText cell = text(grid, row.get(column));
        cell.setMargins(2, 4, 12, 4);
        cell.setFont(row == rows.get(0) ? Ui.bold() : null);
        ((GridData) cell.getLayoutData()).widthHint = (int) (scale * weights[column]);
      }
    }
  }

  private static void picture(Composite parent, String path) {
    var pixels = new ImageData(new ByteArrayInputStream(Manual.bytes(path)));
    var image = new Image(parent.getDisplay(), pixels);
    int width = Math.min(WIDTH, pixels.width);
    int height = pixels.height * width / pixels.width;
    var canvas = new Canvas(parent, SWT.NO_FOCUS);
    GridDataFactory.swtDefaults().hint(width, height).applyTo(canvas);
    canvas.addListener(SWT.Dispose, event -> image.dispose());
    canvas.addListener(
        SWT.Paint,
        event -> {
          event.gc.setInterpolation(SWT.HIGH);
          event.gc.drawImage(image, 0, 0, pixels.width, pixels.height, 0, 0, width, height);
        });
  }
}
