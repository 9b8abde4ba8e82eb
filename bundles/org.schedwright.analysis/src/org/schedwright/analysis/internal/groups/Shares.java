package org.schedwright.analysis.internal.groups;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.platform.AccountTree;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.table.Column;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.DoubleColumn;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;

/**
 * What each account used, beside what its shares entitle it to. With only one account, it goes by
 * user.
 */
public record Shares(Grouping grouping, DataTable table) {
  private static final Field SHARE =
      new Field(
          "share",
          "Share",
          Unit.FRACTION,
          "The part of the machine that the platform's shares give it.");

  /** Only the largest users or accounts are listed. Usage is that of the visible time. */
  public static Shares of(FilteredResults results, int most) {
    ScenarioResult lead = results.get(results.lead());
    var tree = new AccountTree(lead.schedule().use().machine().associations());
    IntUnaryOperator charged = charged(tree, lead);
    IntStream.range(0, lead.jobs().size()).forEach(charged::applyAsInt);
    int[] users =
        IntStream.range(0, tree.size()).filter(entry -> tree.get(entry).isUser()).toArray();
    boolean byUser = Arrays.stream(users).map(tree::parent).distinct().count() < 2;
    if (byUser && users.length < 2) {
      throw new InputException("This log does not tell its users or accounts apart.");
    }
    IntFunction<String> name = user -> tree.get(byUser ? user : tree.parent(user)).name();
    double[] entitled = tree.shares();
    Map<String, Double> shares = new LinkedHashMap<>();
    Arrays.stream(users)
        .forEach(user -> shares.merge(name.apply(user), entitled[user], Double::sum));

    Function<List<String>, Grouping> grouping =
        names -> grouping(byUser ? "User" : "Account", names, tree, name);
    List<String> all = List.copyOf(shares.keySet());
    double[] used = usage(results, results.lead(), grouping.apply(all));
    List<String> shown =
        IntStream.range(0, all.size())
            .boxed()
            .sorted(
                Comparator.comparingDouble(
                    place -> -Math.max(used[place], shares.get(all.get(place)))))
            .limit(most)
            .map(all::get)
            .toList();
    Grouping listed = grouping.apply(shown);
    List<Column> columns =
        new ArrayList<>(
            List.of(
                TextColumn.of(listed.field(), shown),
                DoubleColumn.of(SHARE, shown.size(), place -> shares.get(shown.get(place)))));
    IntStream.range(0, results.size())
        .forEach(
            scenario ->
                columns.add(
                    DoubleColumn.of(
                        results.get(scenario).field("part of all usage", Unit.FRACTION),
                        usage(results, scenario, listed))));
    return new Shares(listed, new DataTable("Usage against share", results.clock(), columns));
  }

  private static IntUnaryOperator charged(AccountTree tree, ScenarioResult result) {
    TextColumn accounts = result.jobs().texts(JobFields.ACCOUNT);
    TextColumn groups = result.jobs().texts(JobFields.GROUP);
    TextColumn users = result.jobs().texts(JobFields.USER);
    TextColumn partitions = result.jobs().texts(JobFields.PARTITION);
    return job -> {
      // A click on the chart classifies jobs again, on another thread.
      synchronized (tree) {
        return tree.charged(
            accounts.get(job), groups.get(job), users.get(job), partitions.get(job));
      }
    };
  }

  private static Grouping grouping(
      String kind, List<String> names, AccountTree tree, IntFunction<String> name) {
    Map<String, Integer> places = new HashMap<>();
    names.forEach(each -> places.put(each, places.size()));
    return new Grouping(
        kind,
        names,
        (results, scenario) -> {
          IntUnaryOperator charged = charged(tree, results.get(scenario));
          Attempts attempts = results.get(scenario).attempts();
          return row -> places.getOrDefault(name.apply(charged.applyAsInt(attempts.job(row))), -1);
        });
  }

  private static double[] usage(FilteredResults results, int scenario, Grouping grouping) {
    Attempts attempts = results.get(scenario).attempts();
    Span visible = results.visible();
    var holdings = new Holdings(results.get(scenario).schedule());
    IntToDoubleFunction used =
        row -> attempts.started(row) ? holdings.billing(row) * holdings.hours(row, visible) : 0;
    double total =
        StatUtils.sum(Rows.values(results.rows(scenario, FilteredResults.Scope.FILTERED), used));
    return grouping.sums(
        results, scenario, FilteredResults.Scope.FILTERED, row -> used.applyAsDouble(row) / total);
  }
}
