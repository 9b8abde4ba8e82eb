package org.schedwright.ui.internal.actions;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.schedwright.charts.internal.drawing.Picture;
import org.schedwright.export.internal.FigureStyle;
import org.schedwright.model.InputException;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.widgets.SettingField;

/** Asks how a chart is to be exported, and shows it so. */
final class FigureDialog extends Dialog {
  /** The preview is no larger than twice the size on paper. */
  private static final double MOST_ZOOM = 2 * 96 / 72.0;

  private final Exports.FigureMaker maker;
  private final LatestTask task;
  private final Map<String, String> values;
  private final List<SettingField> fields = new ArrayList<>();
  private Runnable redraw = () -> {};
  private Optional<Image> image = Optional.empty();

  FigureDialog(Shell parent, Tasks tasks, Exports.FigureMaker maker, FigureStyle style) {
    super(parent);
    this.maker = maker;
    task = new LatestTask(tasks);
    values = new HashMap<>(style.values());
  }

  private FigureStyle style() {
    return new FigureStyle(Map.copyOf(values));
  }

  /** None if the user cancelled. */
  Optional<FigureStyle> ask() {
    boolean accepted = open() == OK;
    task.cancel();
    image.ifPresent(Image::dispose);
    return Optional.of(style()).filter(style -> accepted);
  }

  @Override
  protected boolean isResizable() {
    return true;
  }

  @Override
  protected Point getInitialSize() {
    return new Point(1100, 660);
  }

  @Override
  @NonNullByDefault({})
  protected Control createDialogArea(Composite parent) {
    getShell().setText("Export the Chart");
    Composite area = Ui.fill(Ui.row(parent, 2, 0));
    Composite left = Ui.row(area, 1, 0);
    GridDataFactory.fillDefaults().grab(false, true).hint(300, SWT.DEFAULT).applyTo(left);
    Composite right = Ui.fill(Ui.row(area, 1, 8));
    var canvas = Ui.named(Ui.fill(new Canvas(right, SWT.DOUBLE_BUFFERED)), "figure.preview");
    Label caption = Ui.named(Ui.paragraph(right, "", Ui.MUTED), "figure.caption");
    canvas.addListener(
        SWT.Paint,
        event ->
            image.ifPresent(
                shown ->
                    event.gc.drawImage(
                        shown,
                        (canvas.getSize().x - shown.getBounds().width) / 2,
                        (canvas.getSize().y - shown.getBounds().height) / 2)));
    var form = new ScrollingForm(left);
    Runnable showForm = () -> form.show(FigureStyle.SIZE.read(values), body -> build(form));
    redraw =
        () -> {
          showForm.run();
          preview(canvas, caption);
        };
    canvas.addListener(SWT.Resize, event -> preview(canvas, caption));
    showForm.run();
    return area;
  }

  private void build(ScrollingForm form) {
    fields.clear();
    boolean free = FigureStyle.SIZE.read(values).equals(FigureStyle.FREE);
    FigureStyle.SETTINGS.stream()
        .filter(setting -> free || setting != FigureStyle.WIDTH && setting != FigureStyle.HEIGHT)
        .forEach(
            setting -> {
              var field =
                  new SettingField(
                      form.body(),
                      "figure." + setting.key(),
                      setting,
                      (value, gesture) -> {
                        values.put(setting.key(), value);
                        // Later, since another size builds the form anew.
                        Display.getCurrent()
                            .asyncExec(
                                () ->
                                    Optional.ofNullable(getShell())
                                        .ifPresent(open -> redraw.run()));
                      });
              fields.add(field);
              form.onUpdate(
                  () ->
                      field.show(values.getOrDefault(setting.key(), setting.defaultText()), false));
            });
  }

  private void preview(Canvas canvas, Label caption) {
    FigureStyle style = style();
    double zoom =
        Math.min(
            MOST_ZOOM * style.scale(),
            Math.min(
                (double) canvas.getSize().x / style.width(),
                (double) canvas.getSize().y / style.height()));
    if (zoom * style.height() < 1) {
      return;
    }
    task.<ImageData>run(
        "",
        progress ->
            Ui.imageData(
                Picture.of(maker.make(style), style.width(), style.height(), zoom).image()),
        pixels -> {
          image.ifPresent(Image::dispose);
          var drawn = new Image(canvas.getDisplay(), pixels);
          image = Optional.of(FigureStyle.GREY.read(style.values()) ? grey(drawn) : drawn);
          Ui.setText(
              caption, style.describe() + " The study remembers these choices for this chart.");
          canvas.redraw();
        },
        failure -> Ui.setText(caption, InputException.explain(failure)));
  }

  /** As a printer would make it. */
  private static Image grey(Image coloured) {
    var grey = new Image(coloured.getDevice(), coloured, SWT.IMAGE_GRAY);
    coloured.dispose();
    return grey;
  }

  @Override
  @NonNullByDefault({})
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, CANCEL, "Cancel", false);
    createButton(parent, OK, "Save…", true);
  }

  @Override
  protected void okPressed() {
    List.copyOf(fields).forEach(SettingField::commit);
    if (fields.stream().allMatch(SettingField::isValid)) {
      super.okPressed();
    }
  }
}
