package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.List;
import org.junit.jupiter.api.Test;

class GridTest extends WindowTest {
  @Test
  void brokersAreComparedAndTheRefreshPeriodMovesTheWaits() {
    USER.click("welcome.A grid's workload management system");
    USER.select("Scenarios", "collections", (char) 0);
    List<String> before = meanWaits();
    USER.type("policy.information.refresh", "2 h");
    assertNotEquals(before.get(1), meanWaits().get(1));
    USER.menu("Edit", "Compare Brokers");
    assertEquals(
        List.of("glite (baseline)", "least-loaded", "earliest-start", "fastest-finish"),
        USER.column("comparison", "Scenario"));
    USER.menu("View", "Tables", "Sites");
    assertEquals("north", USER.column("sites", "Site").get(0));
  }
}
