package org.schedwright.prediction.internal.predictors;

/** A polynomial of degree 2, fitted by adaptive gradient descent with an L2 penalty. */
final class Polynomial {
  private static final double PENALTY = 1e-3;
  private static final double STEP = 0.025;

  private final double[] weights;
  private final double[] squares;
  private final double[] terms;
  private final double rate;
  private boolean trained;

  Polynomial(int inputs, double rate) {
    this.rate = STEP * rate;
    weights = new double[(inputs + 1) * (inputs + 2) / 2];
    squares = new double[weights.length];
    terms = new double[weights.length];
  }

  private void expand(double[] inputs) {
    int term = 0;
    terms[term++] = 1;
    for (int i = 0; i < inputs.length; i++) {
      terms[term++] = inputs[i];
      for (int j = 0; j <= i; j++) {
        terms[term++] = inputs[i] * inputs[j];
      }
    }
  }

  boolean isTrained() {
    return trained;
  }

  double value(double[] inputs) {
    expand(inputs);
    double sum = 0;
    for (int term = 0; term < terms.length; term++) {
      sum += weights[term] * terms[term];
    }
    return sum;
  }

  /**
   * The slope is that of the loss against the value. Each weight's steps shrink with its past
   * gradients.
   */
  void descend(double[] inputs, double slope) {
    expand(inputs);
    for (int term = 0; term < terms.length; term++) {
      double gradient = slope * terms[term] + PENALTY * weights[term];
      squares[term] += gradient * gradient;
      weights[term] -= gradient == 0 ? 0 : rate * gradient / Math.sqrt(squares[term]);
    }
    trained = true;
  }
}
