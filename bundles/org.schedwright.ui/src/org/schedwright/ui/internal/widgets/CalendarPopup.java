package org.schedwright.ui.internal.widgets;

import java.time.LocalDate;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.DateTime;
import org.eclipse.swt.widgets.Shell;
import org.schedwright.ui.Ui;

/** A month to pick a day from, below a field. */
final class CalendarPopup {
  private static final Pattern DATE = Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)(.*)");

  private CalendarPopup() {}

  /** It opens at a date, whose time of day the chosen one keeps. */
  static void open(Control field, String near, Consumer<String> chosen) {
    var shell = new Shell(field.getShell(), SWT.BORDER | SWT.APPLICATION_MODAL);
    GridLayoutFactory.fillDefaults().numColumns(2).equalWidth(true).margins(4, 4).applyTo(shell);
    var calendar = new DateTime(shell, SWT.CALENDAR);
    GridDataFactory.fillDefaults().span(2, 1).applyTo(calendar);
    Matcher date = DATE.matcher(near);
    if (date.matches()) {
      calendar.setDate(
          Integer.parseInt(date.group(1)),
          Integer.parseInt(date.group(2)) - 1,
          Integer.parseInt(date.group(3)));
    }
    Runnable accept =
        () -> {
          chosen.accept(
              LocalDate.of(calendar.getYear(), calendar.getMonth() + 1, calendar.getDay())
                  + (date.matches() ? date.group(4) : ""));
          shell.close();
        };
    calendar.addListener(SWT.DefaultSelection, event -> accept.run());
    Stream.of(Ui.button(shell, "Cancel", shell::close), Ui.button(shell, "OK", accept))
        .forEach(GridDataFactory.fillDefaults()::applyTo);
    shell.pack();
    Point corner = field.toDisplay(0, field.getSize().y);
    Rectangle screen = field.getMonitor().getClientArea();
    shell.setLocation(
        Math.min(corner.x, screen.x + screen.width - shell.getSize().x),
        Math.min(corner.y, screen.y + screen.height - shell.getSize().y));
    shell.open();
  }
}
