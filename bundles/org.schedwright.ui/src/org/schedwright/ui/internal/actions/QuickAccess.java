package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.commands.MCommand;
import org.eclipse.e4.ui.model.application.ui.menu.MHandledMenuItem;
import org.eclipse.e4.ui.model.application.ui.menu.MMenu;
import org.eclipse.e4.ui.model.application.ui.menu.MMenuElement;
import org.schedwright.study.Question;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.widgets.SearchDialog;
import org.schedwright.ui.internal.widgets.SearchDialog.Item;

/** One search over the menus' commands and views, the questions and the settings. */
public final class QuickAccess {
  private final MApplication application;
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final Contributions contributions;
  private final QuestionActions questions;
  private final SettingFinder settings;

  @Inject
  public QuickAccess(
      MApplication application,
      Prompts prompts,
      StudyDocument document,
      Selection selection,
      Contributions contributions,
      QuestionActions questions,
      SettingFinder settings) {
    this.application = application;
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    this.contributions = contributions;
    this.questions = questions;
    this.settings = settings;
  }

  public void open() {
    List<Item<Runnable>> items = new ArrayList<>();
    addCommands(application.getChildren().get(0).getMainMenu(), "", items);
    if (document.isOpen()) {
      for (Question question : document.plugins().all(Question.class)) {
        items.add(
            new Item<>(
                () -> questions.ask(question),
                "Ask › " + question.label(),
                question.id(),
                question.help()));
      }
    }
    selection
        .scenario()
        .ifPresent(
            scenario ->
                items.addAll(
                    settings.<Runnable>items(
                        scenario, slot -> () -> settings.pin(scenario, slot))));
    new SearchDialog<>(
            prompts.shell(),
            "Quick Access",
            "Type a few letters of a command, a view, a question or a setting.",
            items)
        .choose()
        // Later, since commands are found through the window that has the focus.
        .ifPresent(action -> prompts.shell().getDisplay().asyncExec(action));
  }

  /** Those that can run now. */
  private void addCommands(MMenu menu, String path, List<Item<Runnable>> items) {
    for (MMenuElement element : menu.getChildren()) {
      if (element instanceof MMenu inner) {
        addCommands(inner, path + inner.getLabel() + " › ", items);
      } else if (element instanceof MHandledMenuItem item) {
        String line = path + item.getLabel() + key(item.getCommand());
        contributions
            .action(item.getCommand())
            .ifPresent(action -> items.add(new Item<>(action, line, line, "")));
      }
    }
  }

  private String key(MCommand command) {
    return application.getBindingTables().stream()
        .flatMap(table -> table.getBindings().stream())
        .filter(binding -> binding.getCommand() == command)
        .findFirst()
        .map(
            binding ->
                binding
                    .getKeySequence()
                    .replace("M1", "Ctrl")
                    .replace("M2", "Shift")
                    .replace("M3", "Alt"))
        .map(key -> "  (" + key + ")")
        .orElse("");
  }
}
