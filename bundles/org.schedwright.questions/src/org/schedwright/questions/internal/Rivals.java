package org.schedwright.questions.internal;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;

/** Tells a group's jobs from those that compete with them for the same nodes. */
record Rivals(Field kind, String who) {
  static final int OWN = 0;
  static final int OTHERS = 1;

  /** Nodes on which the group could do less than this part of its work are not its nodes. */
  private static final double MINOR = 0.05;

  /** Jobs that cannot run on the group's nodes are in neither class. */
  Grouping sides(ScenarioResult today) {
    List<NodeGroup> contested = contested(today);
    return new Grouping(
        "Side",
        List.of(who, "the others"),
        (results, scenario) -> {
          ScenarioResult result = results.get(scenario);
          var holdings = new Holdings(result.schedule());
          IntPredicate isOwn = isOwn(result);
          return row ->
              isOwn.test(row)
                  ? OWN
                  : contested.isEmpty()
                          || contested.stream().anyMatch(nodes -> mayRun(holdings, row, nodes))
                      ? OTHERS
                      : -1;
        });
  }

  private IntPredicate isOwn(ScenarioResult result) {
    TextColumn names = result.jobs().texts(kind);
    int code = names.names().indexOf(who);
    return row -> code >= 0 && names.code(result.attempts().job(row)) == code;
  }

  /** None on a machine that is one pool, where everybody competes. */
  private List<NodeGroup> contested(ScenarioResult today) {
    var holdings = new Holdings(today.schedule());
    int[] own = Rows.where(today.index().started(), isOwn(today));
    ToDoubleFunction<int[]> work =
        rows ->
            StatUtils.sum(
                Rows.values(rows, row -> holdings.billing(row) * today.attempts().ran(row)));
    return today.schedule().use().machine().groups().stream()
        .filter(
            nodes ->
                work.applyAsDouble(Rows.where(own, row -> mayRun(holdings, row, nodes)))
                    >= MINOR * work.applyAsDouble(own))
        .toList();
  }

  private static boolean mayRun(Holdings holdings, int row, NodeGroup nodes) {
    return (holdings.gpus(row) == 0 || nodes.gpus() > 0)
        && holdings.partition(row).map(partition -> partition.includes(nodes)).orElse(true);
  }
}
