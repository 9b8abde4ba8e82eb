package org.schedwright.ui;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.simulator.Preset;

/** Builders for menus. */
public final class Menus {
  private Menus() {}

  public static MenuItem separator(Menu menu) {
    return new MenuItem(menu, SWT.SEPARATOR);
  }

  public static MenuItem item(Menu menu, String text, Runnable action) {
    var item = new MenuItem(menu, SWT.PUSH);
    item.setText(text);
    item.addListener(SWT.Selection, event -> action.run());
    return item;
  }

  public static Menu submenu(Menu menu, String text) {
    var item = new MenuItem(menu, SWT.CASCADE);
    item.setText(text);
    item.setMenu(new Menu(item));
    return item.getMenu();
  }

  /** Gives a control a menu that is filled anew each time it opens. */
  public static Menu menu(Control owner, Consumer<Menu> filler) {
    var menu = new Menu(owner);
    menu.addListener(
        SWT.Show,
        event -> {
          Arrays.stream(menu.getItems()).forEach(Widget::dispose);
          filler.accept(menu);
        });
    owner.setMenu(menu);
    return menu;
  }

  /** A button that opens a menu below itself. */
  public static Button menuButton(Composite parent, String text, Consumer<Menu> filler) {
    var button = new Button(parent, SWT.PUSH);
    button.setText(text + " ▾");
    Menu menu = menu(button, filler);
    button.addListener(
        SWT.Selection,
        event -> {
          menu.setLocation(button.toDisplay(0, button.getSize().y));
          menu.setVisible(true);
        });
    return button;
  }

  /** An item for each preset, with its help as the tooltip. */
  public static void presets(Menu menu, List<Preset> presets, Consumer<Preset> chosen) {
    presets.forEach(
        preset ->
            item(menu, Ui.literal(preset.id()), () -> chosen.accept(preset))
                .setToolTipText(preset.help()));
  }
}
