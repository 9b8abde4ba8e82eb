package org.schedwright.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PredictorsTest extends WindowTest {
  @Test
  void aWeightMovesTheErrorAndTheWorstMissShowsItsCases() {
    USER.click("welcome.Predicting a physics production");
    USER.select("Scenarios", "cbr", (char) 0);
    USER.menu("View", "Prediction");
    USER.menu("View", "Tables", "Predictors");
    List<String> before = USER.column("predictors", "Mean absolute error");
    USER.type("policy.predictor.age", "3");
    List<String> after = USER.column("predictors", "Mean absolute error");
    assertEquals(
        List.of(true, false, true),
        IntStream.range(0, 3).mapToObj(row -> before.get(row).equals(after.get(row))).toList());

    USER.click("predictors.worst");
    assertTrue(USER.text("predictors.caption").startsWith("The worst miss: Job "));
    assertEquals("100.0%", USER.column("cases", "Similarity").get(0));
  }
}
