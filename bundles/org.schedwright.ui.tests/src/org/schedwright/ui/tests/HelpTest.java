package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.schedwright.model.Preferences;

/** Help, quick access and the preferences. */
class HelpTest extends WindowTest {
  /** Closes the Help window, and gives the title that it had. */
  private static String helpTitle() {
    List<String> titles = new ArrayList<>();
    WINDOW.run(
        () ->
            Stream.of(WINDOW.shell().getShells())
                .filter(shell -> shell.getText().startsWith("Help"))
                .forEach(
                    shell -> {
                      titles.add(shell.getText());
                      shell.close();
                    }));
    return String.join(", ", titles);
  }

  private static void quickAccess(String letters) {
    USER.startMenu("Help", "Quick Access…");
    USER.type("find.text", letters);
    WINDOW.settle();
  }

  @Test
  void helpOpensAtWhatIsInFocus() throws IOException {
    USER.menu("Help", "Help on This View");
    assertEquals("Help: Tutorial", helpTitle());
    USER.open(smallLog());
    quickAccess("view debugger");
    USER.menu("Help", "Help on This View");
    assertEquals("Help: Writing and debugging a policy", helpTitle());
    quickAccess("ask cost and emit");
    USER.menu("Help", "Help on This View");
    assertEquals("Help: Energy, carbon and money", helpTitle());
  }

  @Test
  void aNewStudyKeepsThePreferredPrices() throws IOException {
    try {
      USER.startMenu("File", "Preferences…");
      USER.type("preference.core", "200");
      USER.answer("OK");
      USER.open(smallLog());
    } finally {
      Preferences.set(Map.of("core", "150"));
    }
    quickAccess("ask what should we buy");
    assertEquals("200", USER.text("question.types.price.0"));
  }
}
