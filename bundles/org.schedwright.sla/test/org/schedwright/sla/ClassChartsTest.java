package org.schedwright.sla;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Viewport;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.TextColumn;
import org.schedwright.tests.Fixtures;

/** On the example in which one scenario only watches the contracts, and two enforce them. */
class ClassChartsTest {
  private final FilteredResults results =
      FilteredResults.of(Fixtures.runAll(Fixtures.example("contracts")), 0);

  private DataTable data(String chart) {
    return Fixtures.PLUGINS
        .get(Chart.class, chart)
        .draw(new Viewport(results, 760, 420, OptionalLong.empty()))
        .data()
        .get();
  }

  @Test
  void theScenariosOfAClassStandTogether() {
    DataTable fates = data("jobs-by-class");
    DataTable costs = data("cost-of-guarantees");

    assertThat(Fixtures.texts((TextColumn) fates.find("class").orElseThrow()))
        .hasSize(9)
        .startsWith("premium", "premium", "premium", "standard");
    assertThat(Fixtures.texts((TextColumn) costs.find("name").orElseThrow()))
        .hasSize(6)
        .startsWith("priority", "preemption", "priority");
    // With no contract in force the two policies are the same, and so are their waits.
    var unenforced = costs.find("unenforced").orElseThrow();
    assertThat(unenforced.number(0)).isEqualTo(unenforced.number(1));
  }
}
