package org.schedwright.questions.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;

/** The weights and limits that might hold one group back. */
record Remedies(Inquiry inquiry, Field kind, String name) {
  private static final String WEIGHT = "policy.multifactor.fairshare";

  List<Change> all() {
    Holdings holdings = new Holdings(inquiry.today().schedule());
    return Stream.of(
            weights(),
            limits("cores", "core", row -> inquiry.today().attempts().cores()[row]),
            limits("gpus", "GPU", row -> (int) Math.ceil(holdings.gpus(row))))
        .flatMap(some -> some)
        .toList();
  }

  private Stream<Change> weights() {
    if (SiteSettings.has(inquiry, WEIGHT)) {
      long others =
          Stream.of("age", "fairshare", "size", "qos", "partition")
              .mapToLong(
                  key ->
                      Long.parseLong(
                          inquiry.scenario().value("policy.multifactor." + key).orElse("0")))
              .max()
              .orElse(0);
      return LongStream.of(2, 10)
          .map(times -> Math.min(0xFFFF_FFFFL, times * Math.max(1000, others)))
          .mapToObj(
              weight ->
                  Change.of(
                      "a fair-share weight of " + Unit.count(weight),
                      Map.of(WEIGHT, Long.toString(weight))));
    }
    return Stream.of(
        Change.adding(
            "fair-share priority",
            PluginConfig.of("multifactor").with("age", "1000").with("fairshare", "10000")));
  }

  /**
   * At parts of the most that it held, and never below its largest job, which would be rejected.
   */
  private Stream<Change> limits(String key, String noun, IntUnaryOperator amount) {
    ScenarioResult today = inquiry.today();
    Attempts attempts = today.attempts();
    TextColumn names = today.jobs().texts(kind);
    int[] rows =
        Rows.where(
            today.index().started(),
            row -> names.get(attempts.job(row)).equals(name) && amount.applyAsInt(row) > 0);
    int largest = Arrays.stream(rows).map(amount).max().orElse(0);
    int peak =
        StepFunction.of(rows, row -> attempts.start()[row], row -> attempts.end()[row], amount)
            .peak(today.index().span().from(), today.index().span().to());
    String own = "platform.account." + name + "." + key;
    boolean byAccount =
        kind.equals(JobFields.ACCOUNT)
            && SiteSettings.has(inquiry, own)
            && SiteSettings.has(inquiry, "policy.site-limits.enabled");
    return DoubleStream.of(0.85, 0.7, 0.5)
        .mapToInt(part -> (int) Math.max(largest, SiteSettings.round(part * peak)))
        .filter(most -> most < peak)
        .distinct()
        .mapToObj(
            most -> {
              String label =
                  "a cap of " + Unit.count(most, noun) + " for " + Groups.spoken(kind, name);
              return byAccount
                  ? Change.of(label, Map.of(own, Integer.toString(most)))
                  : Change.adding(
                      label,
                      PluginConfig.of("limit")
                          .with("per", kind.id())
                          .with("only", name)
                          .with(key, Integer.toString(most)));
            });
  }
}
