package org.schedwright.findings.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.Words;
import org.schedwright.model.platform.Association;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.result.Holdings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Change;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;
import org.schedwright.study.Wording;

/** An order of the queue under which wide jobs starve, or an account does not get its share. */
public final class UnfairOrder extends AbstractPlugin implements Remedy {
  private static final String PREFIX = "policy.multifactor.";

  /** Victims wait at least so many times as long as the rest. */
  private static final double LONGER = 4;

  public UnfairOrder() {
    super(
        "order", "Unfair order", "Reweighs priority where wide jobs starve or shares are not met.");
  }

  @Override
  public List<Symptom> examine(Inquiry inquiry) {
    var waiting = new Waiting(inquiry);
    return Stream.of(starvation(waiting), shares(waiting)).flatMap(Optional::stream).toList();
  }

  static long heaviest(Waiting waiting) {
    return (long)
        Stream.of("age", "fairshare", "size", "qos", "partition")
            .mapToDouble(key -> waiting.number(PREFIX + key).orElse(0))
            .max()
            .orElse(0);
  }

  private static Stream<Cure> weigh(Waiting waiting, String key, String noun) {
    return LongStream.of(2, 10)
        .map(times -> Math.min(0xFFFF_FFFFL, times * Math.max(1000, heaviest(waiting))))
        .filter(weight -> waiting.isOn("multifactor"))
        .mapToObj(
            weight ->
                new Cure(
                    "Raise the " + noun + " weight to " + Unit.count(weight),
                    Change.of(
                        "a " + noun + " weight of " + Unit.count(weight),
                        key.equals("size")
                            ? Map.of(
                                PREFIX + key, Long.toString(weight), PREFIX + "favour", "large")
                            : Map.of(PREFIX + key, Long.toString(weight)))));
  }

  /**
   * With a reservation, a job at the head of the queue starts within the longest time limit. One
   * that waits far longer is being overtaken.
   */
  private static Optional<Symptom> starvation(Waiting waiting) {
    int least =
        Math.max(
            2,
            Math.max(
                waiting.machine.cores() / 8,
                Arrays.stream(waiting.rows)
                        .map(row -> waiting.attempts.cores()[row])
                        .max()
                        .orElse(0)
                    / 2));
    int[] wide = Rows.where(waiting.rows, row -> waiting.attempts.cores()[row] >= least);
    double rest = (waiting.total - waiting.sum(wide)) / (waiting.rows.length - wide.length);
    if (wide.length < 10
        || waiting.mean(wide) < Math.max(1.5 * waiting.longLimit(), LONGER * rest)) {
      return Optional.empty();
    }
    List<Cure> cures =
        Stream.concat(
                ShortBackfill.prefix(waiting)
                    .flatMap(prefix -> ShortBackfill.window(waiting, prefix))
                    .stream(),
                weigh(waiting, "size", "job-size"))
            .toList();
    String who = "jobs of " + Unit.count(least, "core") + " or more";
    return Optional.of(
            new Symptom(
                    "starvation",
                    Words.sentence(
                        who
                            + " wait "
                            + Wording.about(waiting.mean(wide), Unit.DURATION)
                            + " on average, and the others "
                            + Wording.about(rest, Unit.DURATION)),
                    waiting.sum(wide) / waiting.total,
                    cures)
                .hurting(
                    who,
                    jobs -> {
                      LongColumn cores = jobs.longs(JobFields.CORES);
                      return job -> cores.get(job) >= least;
                    }))
        .filter(symptom -> !cures.isEmpty());
  }

  /** Fair share can help only where it counts for little so far. */
  private static Optional<Symptom> shares(Waiting waiting) {
    List<Association> accounts =
        waiting.machine.associations().stream()
            .filter(
                entry ->
                    !entry.isUser()
                        && (entry.parent().isEmpty() || entry.parent().equals("root"))
                        && !entry.name().equals("root"))
            .toList();
    if (!waiting.isOn("multifactor")
        || 4 * waiting.number(PREFIX + "fairshare").orElse(0) > heaviest(waiting)) {
      return Optional.empty();
    }
    double all = accounts.stream().mapToDouble(Association::shares).sum();
    return accounts.stream()
        .flatMap(account -> shortChanged(waiting, account.name(), account.shares() / all).stream())
        .max(Comparator.comparingDouble(Symptom::weight));
  }

  private static Optional<Symptom> shortChanged(Waiting waiting, String account, double share) {
    Function<JobTable, IntPredicate> isOwn =
        jobs -> {
          TextColumn names = jobs.texts(JobFields.ACCOUNT);
          return job -> names.get(job).equals(account);
        };
    int[] own = Rows.where(waiting.rows, isOwn.apply(waiting.jobs));
    var holdings = new Holdings(waiting.result.schedule());
    IntToDoubleFunction billed = row -> holdings.billing(row) * waiting.attempts.ran(row);
    double used =
        StatUtils.sum(Rows.values(own, billed)) / StatUtils.sum(Rows.values(waiting.rows, billed));
    String who = "account " + account;
    return Optional.of(
            new Symptom(
                    "shares",
                    Words.sentence(
                        who
                            + " has "
                            + Waiting.percent(share)
                            + " of the shares and gets "
                            + Waiting.percent(used)
                            + ", yet its jobs wait "
                            + Wording.about(waiting.mean(own), Unit.DURATION)
                            + " on average"),
                    waiting.sum(own) / waiting.total,
                    weigh(waiting, "fairshare", "fair-share").toList())
                .hurting("the jobs of " + who, isOwn))
        .filter(
            symptom ->
                share >= 0.2
                    && used < 0.6 * share
                    && symptom.weight() >= 0.1
                    && waiting.mean(own) > 0.7 * waiting.mean(waiting.rows));
  }
}
