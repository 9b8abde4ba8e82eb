package org.schedwright.sla.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.schedwright.model.Money;
import org.schedwright.model.Words;
import org.schedwright.study.Change;

/** The lists of prices that are tried, as multiples of what the outside offer costs. */
final class Tariffs {
  private static final double[] OF_BEST = {0.3, 0.45, 0.6, 0.8, 0.98, 1.15, 1.5, 2.5};
  private static final double[] OF_LAST = {0.15, 0.3, 0.45, 0.6, 0.8, 0.98};

  /** The classes between the best and the last are priced evenly between them. */
  record Tariff(double best, double last) {
    boolean isAtAnEnd() {
      return best == OF_BEST[0] || best == OF_BEST[OF_BEST.length - 1];
    }

    double price(int place, int classes, double outside) {
      return BigDecimal.valueOf(outside * best * Math.pow(last / best, place / (classes - 1.0)))
          .round(new MathContext(2, RoundingMode.DOWN))
          .doubleValue();
    }

    Change change(List<String> classes, double outside) {
      Map<String, String> settings = new HashMap<>();
      IntStream.range(0, classes.size())
          .forEach(
              place ->
                  settings.put(
                      classes.get(place) + "price",
                      BigDecimal.valueOf(price(place, classes.size(), outside)).toPlainString()));
      return Change.of(
          Words.list(
              IntStream.range(0, classes.size())
                  .mapToObj(place -> Money.format(price(place, classes.size(), outside)))
                  .toList()),
          settings);
    }
  }

  private Tariffs() {}

  static List<Tariff> all() {
    return Arrays.stream(OF_BEST)
        .boxed()
        .flatMap(
            best ->
                Arrays.stream(OF_LAST)
                    .filter(last -> last < best && last >= best / 8)
                    .mapToObj(last -> new Tariff(best, last)))
        .toList();
  }
}
