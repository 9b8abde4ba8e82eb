package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** From the first page to an answer. */
class AnswersTest extends WindowTest {
  @Test
  void aQuestionIsAnsweredInOneClickAndFollowsAnEdit() throws IOException {
    USER.open(smallLog());
    assertTrue(USER.text("site.facts").endsWith("on 4 cores."));
    USER.click("site.What should we buy?");
    USER.type("question.budget", "1.2k");
    assertTrue(
        USER.text("answer.headline").contains("4 cores for €600"), USER.text("answer.headline"));
    USER.click("answer.Try It as a Scenario");
    assertEquals("0 s", meanWaits().get(4), "On eight cores all three jobs fit at once");
    USER.menu("View", "Answer");
    USER.click("answer.back");
    assertTrue(USER.text("site.facts").startsWith("The record from"));
  }

  @Test
  void aSiteIsLearnedFromTheFirstPage() {
    USER.open(Path.of(System.getProperty("schedwright.root"), "samples/logs/alpha.swf.gz"));
    USER.click("site.Learn the Site from Its Log");
    assertEquals(
        List.of("as recorded (baseline)", "plain", "learned", "calibrated"),
        USER.column("comparison", "Scenario"));
    assertEquals(meanWaits().get(0), meanWaits().get(2), "The sample's one rule is found");
  }
}
