package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class GoalTest extends WindowTest {
  @Test
  void aGoalIsAskedForAndAComparisonSaysHowSureItIs() throws IOException {
    USER.open(smallLog());
    USER.menu("Edit", "Find the Fewest Cores");
    USER.type("sweep.require", "maxWait < 1 min");
    assertTrue(
        USER.text("sweep.statement").startsWith("The least that keeps maxWait < 1 min: cores "));
    USER.type("filter", "cores>=3");
    assertTrue(USER.text("sweep.statement").contains("whatever the filter"));
    USER.type("filter", "");
    USER.popUp("comparison.repeats", "10 Repeats");
    assertEquals(3, meanWaits().stream().filter(cell -> cell.contains("±")).count());
  }
}
