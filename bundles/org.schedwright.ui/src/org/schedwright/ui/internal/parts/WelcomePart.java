package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Widget;
import org.schedwright.study.Example;
import org.schedwright.traces.Importer;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.FileActions;
import org.schedwright.ui.internal.actions.RecentFiles;
import org.schedwright.ui.internal.session.StudyDocument;

/** The first page: open a log, an example or a recent file. */
public final class WelcomePart {
  /** In pixels. At this width the examples fit a screen 768 high. */
  private static final int EXAMPLES_WIDTH = 720;

  private static final int RECENT_WIDTH = 280;

  private final RecentFiles recentFiles;
  private final FileActions fileActions;
  private final Composite recent;
  private final Button open;

  @Inject
  public WelcomePart(
      Composite parent, StudyDocument document, RecentFiles recentFiles, FileActions fileActions) {
    this.recentFiles = recentFiles;
    this.fileActions = fileActions;
    var body = new Composite(Ui.page(parent), SWT.NONE);
    GridDataFactory.swtDefaults().align(SWT.CENTER, SWT.BEGINNING).grab(true, true).applyTo(body);
    GridLayoutFactory.fillDefaults().numColumns(2).spacing(48, 10).margins(0, 24).applyTo(body);

    Label title = wide(Ui.paragraph(body, "Schedwright", Ui.BETTER));
    title.setFont(
        JFaceResources.managerFor(body).create(FontDescriptor.createFrom(Ui.bold()).setHeight(26)));
    wide(
        Ui.paragraph(
            body,
            "Open your site's job log, change the machine or the policy, and see at once what would"
                + " have happened.",
            Ui.MUTED));
    open =
        Ui.named(Ui.button(body, "  &Open a Log or Study…  ", fileActions::open), "welcome.open");
    GridDataFactory.swtDefaults().span(2, 1).indent(0, 14).hint(SWT.DEFAULT, 42).applyTo(open);
    String formats =
        document.plugins().all(Importer.class).stream()
            .map(Importer::label)
            .sorted()
            .collect(Collectors.joining(", "));
    wide(
        Ui.paragraph(
            body,
            "Or drop a file or folder on this window, plain or compressed. Formats: "
                + formats
                + ". F1 opens the tutorial.",
            Ui.MUTED));
    Composite examples = column(body, EXAMPLES_WIDTH);
    Ui.heading(examples, "Examples");
    for (Example example : document.plugins().all(Example.class)) {
      entry(examples, example.label(), example.help(), () -> fileActions.open(example));
    }
    recent = column(body, RECENT_WIDTH);
    recentFiles.changed.listen(recent, this::listRecent);
    listRecent();
  }

  private static Label wide(Label label) {
    ((GridData) label.getLayoutData()).horizontalSpan = 2;
    return label;
  }

  private static Composite column(Composite parent, int width) {
    Composite column = Ui.row(parent, 1, 0);
    GridDataFactory.fillDefaults().hint(width, SWT.DEFAULT).indent(0, 12).applyTo(column);
    return column;
  }

  private void listRecent() {
    Arrays.stream(recent.getChildren()).forEach(Widget::dispose);
    Ui.heading(recent, "Recent");
    if (recentFiles.paths().isEmpty()) {
      Ui.paragraph(recent, "The files that you open will be listed here.", Ui.MUTED);
    }
    recentFiles.paths().stream()
        .limit(5)
        .forEach(
            file ->
                entry(
                    recent,
                    String.valueOf(file.getFileName()),
                    String.valueOf(file.getParent()),
                    () -> fileActions.open(List.of(file))));
    recent.requestLayout();
  }

  private static void entry(Composite parent, String label, String remark, Runnable action) {
    var link = Ui.named(new Link(parent, SWT.NONE), "welcome." + label);
    link.setText("<a>" + Ui.literal(label).replace('<', '‹') + "</a>");
    link.addListener(SWT.Selection, event -> action.run());
    GridDataFactory.fillDefaults().indent(0, 8).grab(true, false).applyTo(link);
    Ui.paragraph(parent, remark, Ui.MUTED);
  }

  @Focus
  void focus() {
    open.setFocus();
  }
}
