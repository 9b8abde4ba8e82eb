package org.schedwright.ui.internal.help;

import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.core.runtime.Platform;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.schedwright.model.InputException;
import org.schedwright.ui.internal.session.Handlers;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.Views;

/** The Help menu's actions. */
public final class Help {
  private static final int MOST_LOG_LINES = 2000;

  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final Views views;
  private Optional<HelpWindow> window = Optional.empty();

  @Inject
  public Help(Prompts prompts, StudyDocument document, Selection selection, Views views) {
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    this.views = views;
  }

  public void bind(Handlers handlers) {
    handlers.bind("help", () -> true, () -> open(inFocus()));
    Map.of(
            "manual",
            Manual.FRONT,
            "tutorial",
            "docs/tutorial.md",
            "glossary",
            "docs/glossary.md",
            "keyList",
            "docs/workbench.md#keys",
            "changelog",
            "CHANGELOG.md")
        .forEach((command, address) -> handlers.bind(command, () -> true, () -> open(address)));
    handlers.bind("errorLog", () -> true, this::showErrorLog);
  }

  private void open(String address) {
    HelpWindow shown =
        window.filter(HelpWindow::isOpen).orElseGet(() -> new HelpWindow(prompts.shell()));
    window = Optional.of(shown);
    shown.open(address);
  }

  /** A selected question fills the Answer and What-if views, and is chosen in the Study view. */
  private String inFocus() {
    if (!document.isOpen()) {
      return "docs/tutorial.md";
    }
    String view = views.active().map(MPart::getLabel).orElse("Answer");
    return selection
        .question()
        .filter(asked -> List.of("Answer", "What if", "Study").contains(view))
        .map(asked -> Manual.ofQuestion(asked.getPlugin()))
        .orElseGet(() -> Manual.ofView(view));
  }

  private void showErrorLog() {
    Path file = Platform.getLogFileLocation().toPath();
    try {
      List<String> lines =
          Files.exists(file)
              ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8).lines().toList()
              : List.of();
      prompts.showText(
          "Error Log",
          lines.isEmpty()
              ? "No error has been logged."
              : "The newest entries come last. The whole log is " + file + ".",
          String.join(
              "\n", lines.subList(Math.max(0, lines.size() - MOST_LOG_LINES), lines.size())));
    } catch (IOException e) {
      prompts.fail("Error Log", InputException.of("read", file, e));
    }
  }
}
