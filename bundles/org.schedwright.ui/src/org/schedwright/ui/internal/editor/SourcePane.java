package org.schedwright.ui.internal.editor;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Policy;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.simulator.Predictor;
import org.schedwright.simulator.Step;
import org.schedwright.study.internal.edit.PolicyText;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.widgets.CodeField;
import org.schedwright.ui.internal.widgets.FormulaLanguage;

/** A policy as text. A text with no fault becomes the policy a moment after it is typed. */
final class SourcePane implements CodeField.Language {
  private static final int PAUSE = 600;

  final Composite page;
  private final Tasks tasks;
  private final StudyDocument document;
  private final CodeField field;
  private final Label status;
  private Policy policy = StudyFactory.eINSTANCE.createPolicy();

  /** The policy's own text when it was last looked at. */
  private String known = "";

  /** What is typed at one go is one edit of the study. */
  private Object gesture = new Object();

  @Inject
  SourcePane(Composite parent, Tasks tasks, StudyDocument document) {
    this.tasks = tasks;
    this.document = document;
    page = Ui.column(parent);
    field = new CodeField(page, "editor:source", true, this);
    Ui.fill(field.control());
    status = Ui.named(Ui.paragraph(Ui.row(page, 1, 8), "", Ui.MUTED), "editor:source.status");
    field.onChange(this::typed);
    field.text().addListener(SWT.FocusIn, event -> gesture = new Object());
    field.text().addListener(SWT.FocusOut, event -> commit());
  }

  void show(Policy shown) {
    String text = PolicyText.of(shown);
    boolean outdated = shown != policy || !text.equals(known) && !read().says(shown);
    policy = shown;
    known = text;
    if (outdated) {
      field.setText(text);
    }
  }

  private PolicyText read() {
    return new PolicyText(document.plugins(), field.text().getText());
  }

  private void typed() {
    PolicyText text = read();
    Ui.setText(
        status,
        text.faults().stream()
            .findFirst()
            .map(
                fault -> text.describe(fault) + " The policy stays as it was until this is mended.")
            .orElse(
                "A step on each line, with its settings indented below it. Ctrl+Space lists what can follow."));
    status.setForeground(text.faults().isEmpty() ? Ui.MUTED : Ui.WORSE);
    String content = field.text().getText();
    tasks.later(
        PAUSE,
        () -> {
          if (!page.isDisposed() && content.equals(field.text().getText())) {
            commit();
          }
        });
  }

  private void commit() {
    PolicyText text = read();
    if (document.contains(policy)
        && text.faults().isEmpty()
        && !text.says(policy)
        && known.equals(PolicyText.of(policy))) {
      document.edit("Edit " + policy.getName(), gesture, () -> text.fill(policy));
    }
  }

  @Override
  public List<StyleRange> styles(String content) {
    var text = new PolicyText(document.plugins(), content);
    List<StyleRange> styles =
        text.pieces().stream().flatMap(piece -> styles(piece, content).stream()).toList();
    text.faults().stream()
        .filter(fault -> fault.from() >= 0)
        .forEach(fault -> CodeField.underline(styles, fault.from(), fault.to()));
    return styles;
  }

  private static List<StyleRange> styles(PolicyText.Piece piece, String content) {
    if (piece.kind() == PolicyText.Kind.VALUE
        && piece.setting().filter(setting -> setting.kind() == Setting.Kind.FORMULA).isPresent()) {
      return FormulaLanguage.colours(content.substring(piece.from(), piece.to()), piece.from());
    }
    Color colour =
        Map.of(PolicyText.Kind.COMMENT, Ui.MUTED, PolicyText.Kind.VALUE, FormulaLanguage.NUMBER)
            .getOrDefault(piece.kind(), Ui.INK);
    return List.of(
        new StyleRange(
            piece.from(),
            piece.to() - piece.from(),
            colour,
            null,
            piece.kind() == PolicyText.Kind.STEP ? SWT.BOLD : SWT.NORMAL));
  }

  @Override
  public Stream<ContentProposal> proposals(String content, int caret) {
    String line = content.substring(content.lastIndexOf('\n', caret - 1) + 1, caret);
    Optional<PolicyText.Piece> last =
        read().pieces().stream()
            .filter(piece -> piece.from() <= caret)
            .reduce((earlier, later) -> later);
    Optional<PolicyText.Piece> value =
        last.filter(piece -> piece.kind() == PolicyText.Kind.VALUE && piece.to() >= caret);
    if (line.strip().startsWith("#")) {
      return Stream.empty();
    }
    if (value.isPresent()) {
      return value.get().setting().stream()
          .flatMap(
              setting ->
                  setting.kind() == Setting.Kind.FORMULA
                      ? new FormulaLanguage(setting.variables(), fault -> {})
                          .proposals(
                              content.substring(value.get().from(), value.get().to()),
                              caret - value.get().from())
                      : setting.choices().stream().map(ContentProposal::new));
    }
    if (line.matches("\\s+\\S*")) {
      return last.flatMap(PolicyText.Piece::plugin).stream()
          .flatMap(plugin -> plugin.settings().stream())
          .map(
              setting ->
                  new ContentProposal(
                      setting.key() + " = ",
                      setting.key() + ": " + setting.label() + ". " + setting.help(),
                      null));
    }
    Class<? extends Plugin> kind =
        line.startsWith(PolicyText.PREDICTOR + " ") ? Predictor.class : Step.class;
    Stream<? extends Plugin> plugins = document.plugins().all(kind).stream();
    return Stream.concat(
        plugins.map(
            plugin -> new ContentProposal(plugin.id(), plugin.id() + ": " + plugin.help(), null)),
        Stream.of(new ContentProposal(PolicyText.PREDICTOR + " "))
            .filter(word -> !line.contains(" ")));
  }
}
