package org.schedwright.findings.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Explainer;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.result.WaitSplit;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Step;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;
import org.schedwright.study.Scenario;
import org.schedwright.study.SettingValue;

/** A limit that holds jobs back while the machine has room. */
public final class TightLimits extends AbstractPlugin implements Remedy {
  /** A limit that answers for less of the waiting is doing its job. */
  private static final double NOTABLE = 0.08;

  public TightLimits() {
    super(
        "limit", "Tight limits", "Raises a limit that holds jobs back while the machine has room.");
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    if (inquiry.today().origin().steps().stream()
        .noneMatch(
            step -> inquiry.plugins().get(Step.class, step.id()).stage() == Step.Stage.LIMIT)) {
      return List.of();
    }
    var waiting = new Waiting(inquiry);
    WaitSplit split = Explainer.of(waiting.result).split(inquiry.progress());
    // Many users may have one limit between them.
    Map<String, List<BindingLimit>> alike =
        split.byLimit().keySet().stream()
            .collect(
                Collectors.groupingBy(
                    limit -> limit.setting() + "=" + limit.most(),
                    TreeMap::new,
                    Collectors.toList()));
    return alike.values().stream()
        .flatMap(limits -> symptom(waiting, split, limits).stream())
        .toList();
  }

  private static Optional<Symptom> symptom(
      Waiting waiting, WaitSplit split, List<BindingLimit> limits) {
    IntToDoubleFunction held =
        row -> limits.stream().mapToLong(limit -> split.of(row, limit)).sum();
    double share = StatUtils.sum(Rows.values(waiting.rows, held)) / waiting.total;
    BindingLimit limit = limits.get(0);
    List<String> paths = paths(waiting.inquiry.scenario(), limit);
    if (share < NOTABLE || paths.isEmpty()) {
      return Optional.empty();
    }
    int[] victims = Rows.where(waiting.rows, row -> held.applyAsDouble(row) > 0);
    String holders =
        limit.setting().startsWith("users.")
            ? Unit.count(limits.size(), "user")
            : limit.holders().replaceFirst("(^| of )user .*", "$1one user");
    String seen =
        "The limit of "
            + limit.amount()
            + " for "
            + holders
            + " causes "
            + Waiting.percent(share)
            + " of all waiting, and holds back "
            + Unit.count(victims.length, "job")
            + ".";
    List<Cure> cures =
        DoubleStream.of(1.5, 2, 4, 10)
            .mapToLong(factor -> (long) Math.min(1e9, Math.ceil(factor * limit.most())))
            .distinct()
            .mapToObj(
                most -> {
                  String amount = new BindingLimit(limit.measure(), most, "", false, "").amount();
                  return new Cure(
                      "Raise the limit for "
                          + holders
                          + " from "
                          + Unit.count(limit.most())
                          + " to "
                          + amount,
                      Change.of(
                          "a limit of " + amount,
                          paths.stream()
                              .collect(
                                  Collectors.toMap(path -> path, path -> Long.toString(most)))));
                })
            .toList();
    return Optional.of(new Symptom("limit", seen, share, cures));
  }

  /** A limit that has lapsed by the log's end needs no raising. */
  private static List<String> paths(Scenario site, BindingLimit limit) {
    int dot = limit.setting().lastIndexOf('.');
    String pattern =
        "(platform|policy)\\."
            + Pattern.quote(limit.setting().substring(0, dot))
            + "(-\\d+)?"
            + Pattern.quote(limit.setting().substring(dot));
    return site.settings().stream()
        .filter(
            slot ->
                slot.path().matches(pattern) && slot.value().equals(Long.toString(limit.most())))
        .map(SettingValue::path)
        .filter(path -> site.value(path.replaceFirst("[^.]+$", "until")).orElse("").isEmpty())
        .toList();
  }
}
