package org.schedwright.prediction.internal;

import org.schedwright.study.Example;

/** The example of prediction. */
public final class PredictionExample extends Example {
  public PredictionExample() {
    super(
        "prediction",
        "Predicting a physics production",
        "Case-based prediction, and what adapting by the number of events gains.");
  }

  @Override
  public int listPosition() {
    return 40;
  }
}
