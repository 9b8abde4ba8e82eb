package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class SlaTest extends WindowTest {
  @Test
  void aContractIsWatchedContradictedAndSweptAndALateJobLeadsToItsWait() throws IOException {
    USER.open(smallLog());
    USER.menu("Edit", "New Contract");
    USER.popUp("editor:addClause", "Maximum wait, for premium");
    USER.type("editor:contract.wait.wait", "1 min");
    assertTrue(USER.text("editor:faults").contains("adds nothing to its maximum wait"));
    USER.type("contract.offer.premium.share", "100");
    USER.click("editor:design");
    assertTrue(USER.text("sweep.statement").startsWith("Its objectives hold"));
    USER.menu("View", "Tables", "Objectives");
    USER.click("page.Late Jobs");
    assertEquals(List.of("2"), USER.column("objectives", "Job"));
    assertEquals(List.of("39 s"), USER.column("objectives", "Late by"));
  }
}
