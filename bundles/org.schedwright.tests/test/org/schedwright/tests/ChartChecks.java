package org.schedwright.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Viewport;
import org.schedwright.charts.internal.drawing.Picture;

/** What every chart must do. */
public final class ChartChecks {
  private ChartChecks() {}

  /** For the charts of the views that pass the test. */
  public static void drawAndAnswerThePointer(FilteredResults results, Predicate<String> views) {
    List<Chart> charts =
        Fixtures.PLUGINS.all(Chart.class).stream()
            .filter(kind -> views.test(kind.place().view()) && kind.fits(results))
            .toList();
    assertThat(charts).isNotEmpty();
    for (Chart kind : charts) {
      Picture picture =
          Picture.of(kind.draw(new Viewport(results, 760, 420, OptionalLong.empty())), 760, 420, 1);
      Rectangle2D area = picture.area();
      assertThat(picture.figure().data().get().size()).as(kind.label()).isPositive();
      assertThat(area.getHeight()).as(kind.label()).isGreaterThan(250);
      assertThat(
              IntStream.range(1, 10)
                  .boxed()
                  .flatMap(
                      tenth ->
                          DoubleStream.of(area.getMinY() + 2, area.getMaxY() - 2)
                              .mapToObj(
                                  y -> picture.at(area.getX() + tenth * area.getWidth() / 10, y))))
          .as(kind.label())
          .anyMatch(Optional::isPresent);
    }
  }
}
