package org.schedwright.ui.driver.internal;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Scale;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Views;

/** Works the window through the events that a mouse and keyboard would cause. */
public record User(DrivenWorkbench window) {
  /** Does not wait for the outcome, which may be a modal dialog. */
  private void send(Widget widget, int type, Event event) {
    window.display().asyncExec(() -> widget.notifyListeners(type, event));
    window.run(() -> {});
  }

  public void click(String name) {
    Widget widget = window.find(Widget.class, name);
    if (widget instanceof ToolItem tool) {
      window.run(
          () ->
              Arrays.stream(tool.getParent().getItems())
                  .filter(item -> item.getSelection() || item == tool)
                  .forEach(
                      item -> {
                        item.setSelection(item == tool);
                        item.notifyListeners(SWT.Selection, new Event());
                      }));
    } else {
      send(widget, SWT.Selection, new Event());
    }
    window.settle();
  }

  /** Presses a button of the dialog that is open, or about to. */
  public void answer(String label) {
    Button button =
        window.find(
            Button.class,
            "the button " + label,
            candidate ->
                candidate.getShell() != window.shell()
                    && candidate.getText().replace("&", "").equals(label));
    send(button, SWT.Selection, new Event());
    window.await("the dialog to close", button::isDisposed);
  }

  /** Chooses from the main menu, and does not wait for the outcome. */
  public void startMenu(String... path) {
    choose(window.read(() -> window.shell().getMenuBar()), path);
  }

  public void menu(String... path) {
    startMenu(path);
    window.settle();
  }

  /** Chooses from the menu of a named control. */
  public void popUp(String name, String... path) {
    choose(window.read(window.find(Control.class, name)::getMenu), path);
    window.settle();
  }

  private void choose(Menu menu, String... path) {
    MenuItem item =
        window.read(
            () -> {
              menu.notifyListeners(SWT.Show, new Event());
              return Arrays.stream(menu.getItems())
                  .filter(
                      candidate ->
                          candidate.getText().replace("&", "").split("\t")[0].equals(path[0])
                              && candidate.isEnabled())
                  .findFirst()
                  .orElseThrow(() -> new IllegalStateException("No enabled menu item " + path[0]));
            });
    if (path.length > 1) {
      choose(window.read(item::getMenu), Arrays.copyOfRange(path, 1, path.length));
    } else {
      send(item, SWT.Selection, new Event());
    }
  }

  /** Replaces a field's text, and presses Enter. */
  public void type(String name, String text) {
    if (window.find(Control.class, name) instanceof StyledText formula) {
      window.run(() -> formula.setText(text));
      var enter = new Event();
      enter.character = SWT.CR;
      // In a text of several lines, Enter would only add one.
      send(formula, text.contains("\n") ? SWT.FocusOut : SWT.KeyDown, enter);
      window.settle();
      return;
    }
    Text field = window.find(Text.class, name);
    window.run(() -> field.setText(text));
    send(field, SWT.DefaultSelection, new Event());
    window.settle();
  }

  /** Chooses from a drop-down list. */
  public void choose(String name, String item) {
    Combo list = window.find(Combo.class, name);
    window.run(() -> list.select(list.indexOf(item)));
    send(list, SWT.Selection, new Event());
    window.settle();
  }

  /**
   * Presses a slider, moves it by each number of steps in turn, and lets go. It does not wait for
   * results.
   */
  public void drag(String name, int... moves) {
    Scale slider = window.find(Scale.class, name + ".slider");
    window.run(
        () -> {
          slider.notifyListeners(SWT.MouseDown, new Event());
          for (int steps : moves) {
            slider.setSelection(slider.getSelection() + steps);
            slider.notifyListeners(SWT.Selection, new Event());
          }
          slider.notifyListeners(SWT.MouseUp, new Event());
        });
  }

  /** Sends a mouse event to a chart, at shares of its width and height. */
  public void point(String chart, int type, double across, double down, int count) {
    Canvas canvas = window.find(Canvas.class, "chart." + chart);
    Point size = window.read(canvas::getSize);
    var event = new Event();
    event.x = (int) (across * size.x);
    event.y = (int) (down * size.y);
    event.button = 1;
    event.count = count;
    send(canvas, type, event);
  }

  public void clickChart(String chart, double across, double down) {
    point(chart, SWT.MouseDown, across, down, 1);
    point(chart, SWT.MouseUp, across, down, 1);
    window.settle();
  }

  /** Selects an item of the study tree, then presses a key on it unless that is 0. */
  public void select(String group, String name, char key) {
    Tree tree = window.find(Tree.class, "study");
    window.run(
        () ->
            tree.setSelection(
                Arrays.stream(tree.getItems())
                    .filter(item -> item.getText().equals(group))
                    .flatMap(item -> Arrays.stream(item.getItems()))
                    .filter(item -> item.getText().equals(name))
                    .findFirst()
                    .orElseThrow()));
    send(tree, SWT.Selection, new Event());
    var press = new Event();
    press.character = key;
    press.keyCode = key;
    send(tree, SWT.KeyDown, press);
    window.settle();
  }

  /** The text of a label or field. */
  public String text(String name) {
    Control control = window.find(Control.class, name);
    if (control instanceof Link link) {
      return window.read(link::getText).replaceAll("</?a[^>]*>", "");
    }
    return window.read(
        () -> control instanceof Text field ? field.getText() : ((Label) control).getText());
  }

  /** A column of a table, by its heading. */
  public List<String> column(String name, String heading) {
    if (window.read(() -> Ui.find(window.shell(), name).filter(Control::isVisible).isEmpty())) {
      window.run(() -> window.service(Views.class).showTables(true));
    }
    Table table = window.find(Table.class, name);
    // A view that has just come to the front fills itself only once it has been painted.
    window.await("rows in " + name, () -> table.getItemCount() > 0);
    window.settle();
    return window.read(
        () -> {
          int place =
              Arrays.stream(table.getColumns()).map(TableColumn::getText).toList().indexOf(heading);
          return Arrays.stream(table.getItems()).map(item -> item.getText(place)).toList();
        });
  }

  public void sort(String name, String heading) {
    Table table = window.find(Table.class, name);
    send(
        window.read(
            () ->
                Arrays.stream(table.getColumns())
                    .filter(column -> column.getText().equals(heading))
                    .findFirst()
                    .orElseThrow()),
        SWT.Selection,
        new Event());
    window.settle();
  }

  public String title() {
    return window.read(() -> window.shell().getText());
  }

  public void open(Path file) {
    window.chooseNext(file);
    menu("File", "Open Log or Study…");
  }
}
