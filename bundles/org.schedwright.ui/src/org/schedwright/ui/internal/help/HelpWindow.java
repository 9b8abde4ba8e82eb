package org.schedwright.ui.internal.help;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.widgets.SearchDialog;

/**
 * The manual in a window of its own: the contents and a search on the left, a page on the right.
 */
final class HelpWindow {
  private final Shell shell;
  private final PageView view;
  private final org.eclipse.swt.widgets.List contents;
  private final Button back;
  private final Deque<String> visited = new ArrayDeque<>();
  private List<Manual.Entry> listed = List.of();

  HelpWindow(Shell parent) {
    shell = new Shell(parent, SWT.SHELL_TRIM);
    GridLayoutFactory.fillDefaults().numColumns(2).spacing(0, 0).applyTo(shell);
    Composite left = Ui.row(shell, 2, 6);
    GridDataFactory.fillDefaults().grab(false, true).hint(270, SWT.DEFAULT).applyTo(left);
    back = Ui.named(Ui.button(left, "Back", this::goBack), "help.back");
    Text search = Ui.named(new Text(left, SWT.SEARCH | SWT.ICON_CANCEL), "help.search");
    search.setMessage("Search the manual");
    GridDataFactory.fillDefaults().grab(true, false).applyTo(search);
    search.addListener(SWT.Modify, event -> list(search.getText()));
    contents =
        new org.eclipse.swt.widgets.List(
            left, SWT.SINGLE | SWT.BORDER | SWT.V_SCROLL | SWT.H_SCROLL);
    GridDataFactory.fillDefaults()
        .span(2, 1)
        .grab(true, true)
        .applyTo(Ui.named(contents, "help.contents"));
    contents.addListener(SWT.Selection, event -> openListed(contents.getSelectionIndex()));
    search.addListener(SWT.DefaultSelection, event -> openListed(0));
    view = new PageView(shell, this::open);
    list("");

    Listener keys =
        event -> {
          if (event.widget instanceof Control control
              && control != contents
              && control.getShell() == shell) {
            view.press(event.keyCode);
          }
        };
    shell.getDisplay().addFilter(SWT.KeyDown, keys);
    shell.addListener(SWT.Dispose, event -> event.display.removeFilter(SWT.KeyDown, keys));
    shell.setSize(PageView.WIDTH + 345, Math.max(480, parent.getSize().y - 60));
    search.setFocus();
  }

  boolean isOpen() {
    return !shell.isDisposed();
  }

  /**
   * The pages, or else the sections with all the words, first those that have them as a heading.
   */
  private void list(String query) {
    List<String> words = SearchDialog.words(query);
    listed =
        query.isBlank()
            ? Manual.pages()
            : Manual.sections(words).stream()
                .sorted(Comparator.comparing(entry -> !SearchDialog.hasAll(entry.title(), words)))
                .toList();
    contents.setItems(listed.stream().map(Manual.Entry::title).toArray(String[]::new));
  }

  private void openListed(int place) {
    if (place >= 0 && place < listed.size()) {
      open(listed.get(place).address());
    }
  }

  private void goBack() {
    visited.pop();
    open(visited.pop());
  }

  void open(String address) {
    if (!address.equals(visited.peek())) {
      visited.push(address);
    }
    back.setEnabled(visited.size() > 1);
    shell.setText("Help: " + Manual.text(Manual.read(address).getFirstChild()));
    List<String> addresses = listed.stream().map(Manual.Entry::address).toList();
    contents.setSelection(
        addresses.indexOf(addresses.contains(address) ? address : Manual.pageOf(address)));
    shell.layout();
    view.show(address);
    shell.open();
  }
}
