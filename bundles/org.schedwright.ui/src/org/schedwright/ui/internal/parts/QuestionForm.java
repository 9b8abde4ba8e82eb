package org.schedwright.ui.internal.parts;

import java.util.List;
import java.util.function.Supplier;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.schedwright.model.Entries;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.study.Question;
import org.schedwright.study.internal.api.Subject;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.QuestionActions;
import org.schedwright.ui.internal.session.Asking;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.widgets.ListField;
import org.schedwright.ui.internal.widgets.SettingField;

/** The inputs of a question. Those that the user has not given show their suggestions. */
record QuestionForm(
    StudyDocument document, Selection selection, Asking asking, QuestionActions questions) {
  void show(ScrollingForm form, AskedQuestion asked) {
    form.show(
        List.of(asked, asking.options(asked)),
        body -> {
          Ui.paragraph(body, asked.getName(), Ui.INK).setFont(Ui.bold());
          document
              .plugins()
              .find(Question.class, asked.getPlugin())
              .ifPresent(
                  question -> {
                    Ui.paragraph(body, question.help(), Ui.MUTED);
                    question.settings().forEach(setting -> field(form, asked, setting));
                  });
          Composite buttons = Ui.row(body, 2, 0);
          Button reset =
              Ui.named(
                  Ui.button(
                      buttons,
                      "Reset",
                      () -> document.edit("Reset the question", () -> asked.getInputs().clear())),
                  "question.reset");
          reset.setToolTipText("Go back to the values that the log suggests");
          Button site =
              Ui.named(
                  Ui.button(
                      buttons,
                      "Change the Site",
                      () ->
                          Subject.of(document.plugins(), document.study())
                              .ifPresent(selection::select)),
                  "question.site");
          site.setToolTipText(
              "Show the settings of the scenario that is asked about. The answer follows them.");
          form.onUpdate(() -> reset.setEnabled(!asked.getInputs().isEmpty()));
        });
  }

  private void field(ScrollingForm form, AskedQuestion asked, Setting<?> setting) {
    String id = "question." + setting.key();
    Supplier<String> value =
        () -> asking.inputs(asked).getOrDefault(setting.key(), setting.defaultText());
    List<String> names = asking.options(asked).getOrDefault(setting.key(), List.of());
    if (setting.form() == Setting.Form.PLAIN
        || names.isEmpty() && setting.form().name().startsWith("NAME")) {
      var field =
          new SettingField(
              form.body(),
              id,
              setting,
              (text, gesture) -> questions.set(asked, setting.key(), text, gesture));
      form.onUpdate(
          () ->
              field.show(value.get(), Entries.toMap(asked.getInputs()).containsKey(setting.key())));
    } else {
      var field =
          new ListField(
              form.body(),
              id,
              setting,
              names,
              text -> questions.set(asked, setting.key(), text, new Object()));
      form.onUpdate(() -> field.show(value.get()));
    }
  }
}
