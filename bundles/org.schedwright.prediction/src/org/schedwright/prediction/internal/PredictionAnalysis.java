package org.schedwright.prediction.internal;

import java.util.List;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ResultTable;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.prediction.internal.accuracy.Accuracy;

/** Offers the predictors' accuracy as a table. */
public final class PredictionAnalysis extends AbstractPlugin implements Analysis {
  public PredictionAnalysis() {
    super("prediction", "Prediction", "How well each predictor does on the log's own history.");
  }

  @Override
  public List<ResultTable> tables() {
    return List.of(
        ResultTable.of(
                new Place("Predictors", "Accuracy", 1),
                (results, progress) ->
                    new ResultTable.Content("", new Accuracy(results, progress).summary()))
            .exportedAs("predictors"));
  }
}
