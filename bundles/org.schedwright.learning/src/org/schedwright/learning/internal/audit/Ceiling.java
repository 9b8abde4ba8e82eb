package org.schedwright.learning.internal.audit;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.TextColumn;

/** One limit, with what each holder has at the moment that a walk has reached. */
final class Ceiling {
  final PluginConfig source;
  final BindingLimit limit;
  private final int[] holders;
  private final IntUnaryOperator amounts;
  private final long[] held;
  private final long most;
  private final Span time;

  private Ceiling(History history, PluginConfig source, String measure) {
    this.source = source;
    Holders who = Holders.of(source);
    holders = who.codes(history.jobs);
    String qos = Premises.text(source, "qos");
    TextColumn qualities = history.jobs.texts(JobFields.QOS);
    IntStream.range(0, qos.isEmpty() ? 0 : holders.length)
        .filter(
            row -> !qos.equalsIgnoreCase(qualities.isMissing(row) ? "normal" : qualities.get(row)))
        .forEach(row -> holders[row] = -1);
    amounts = Holders.amounts(history, measure);
    held = new long[Arrays.stream(holders).max().orElse(0) + 1];
    most = (long) Premises.number(source, measure);
    time =
        new Span(
            history.jobs.instant(Premises.text(source, "from"), Span.ALWAYS.from()),
            history.jobs.instant(Premises.text(source, "until"), Span.ALWAYS.to()));
    limit =
        new BindingLimit(
            Cap.Measure.valueOf(measure.toUpperCase(Locale.ROOT)),
            most,
            who.describe(),
            who.per().equals(JobFields.USER.id()),
            "limit." + measure);
  }

  static Ceiling[] of(History history, Premises premises) {
    return premises.of("limit").stream()
        .flatMap(
            config ->
                Holders.MEASURES.stream()
                    .filter(measure -> Premises.number(config, measure) > 0)
                    .map(measure -> new Ceiling(history, config, measure)))
        .toArray(Ceiling[]::new);
  }

  void add(int job, int sign) {
    if (holders[job] >= 0) {
      held[holders[job]] += (long) sign * amounts.applyAsInt(job);
    }
  }

  boolean blocks(int job, long now) {
    int holder = holders[job];
    return holder >= 0
        && held[holder] > 0
        && held[holder] + amounts.applyAsInt(job) > most
        && time.contains(now);
  }

  boolean areFellows(int job, int other) {
    return holders[job] == holders[other] && amounts.applyAsInt(other) > 0;
  }
}
