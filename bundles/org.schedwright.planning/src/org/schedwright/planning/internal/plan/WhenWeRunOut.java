package org.schedwright.planning.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.analysis.Trust;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Span;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Unit;
import org.schedwright.planning.internal.future.Future;
import org.schedwright.planning.internal.future.Growth;
import org.schedwright.planning.internal.future.PastWeeks;
import org.schedwright.study.Answer;
import org.schedwright.study.Inquiry;
import org.schedwright.study.NodeOffer;
import org.schedwright.study.Question;
import org.schedwright.study.SettingPaths;

/** When today's machine no longer keeps a promise, and what to buy when. */
public final class WhenWeRunOut extends AbstractPlugin implements Question {
  static final Setting<Integer> MONTHS =
      Setting.integer("months", "Months ahead", 24, 1, 120)
          .usually(3, 60)
          .help("From the log's end.");
  static final Setting<Long> WAIT =
      Setting.duration(
              "wait", "95% of jobs start within", Durations.DAY, Durations.MINUTE, Durations.MAX)
          .usually(Durations.HOUR, 3 * Durations.DAY)
          .help("The promise to keep. By default about twice today's.");
  static final Setting<Double> BUDGET =
      Setting.money("budget", "Budget a year", 0)
          .help("What is not spent in one year is there in the next. 0 is no bound.");
  static final Setting<Integer> LEAD =
      Setting.integer("lead", "From order to delivery", 3, 0, 36)
          .usually(0, 12)
          .unit("months")
          .help("Until new nodes run jobs.");
  static final Setting<String> RETIRE =
      Setting.text("retire", "Nodes to retire", "")
          .help("With semicolons between them, as in 40 cn on 2026-06-30.");
  private static final Pattern RETIREMENT =
      Pattern.compile("(\\d{1,7}) (.+?)(?: nodes?|(?<=core)s)? (?:on|from|in) (.+)");
  private static final int LEAST_WEEKS = 8;

  /** A first answer rests on so many stretches. */
  private static final int FIRST = 6;

  public WhenWeRunOut() {
    super(
        "plan",
        "When do we run out, and what do we buy?",
        "The month in which a promise on waits breaks as demand grows, and the cheapest purchases that keep it.",
        Growth.RATES,
        MONTHS,
        WAIT,
        NodeOffer.TYPES,
        BUDGET,
        LEAD,
        RETIRE,
        Growth.LIKE,
        Growth.TIMES,
        Growth.SINCE,
        Proof.CORE_RENT,
        Proof.GPU_RENT);
  }

  @Override
  public int listPosition() {
    return 0;
  }

  @Override
  public Topic topic() {
    return Topic.PLANNING;
  }

  @Override
  public Map<String, List<String>> options(Inquiry inquiry) {
    JobTable jobs = inquiry.scenario().workload(inquiry.progress());
    return Map.of(
        Growth.LIKE.key(),
        Stream.of(JobFields.ACCOUNT, JobFields.GROUP, JobFields.USER)
            .flatMap(field -> jobs.texts(field).names().stream().sorted())
            .distinct()
            .toList(),
        Growth.SINCE.key(),
        List.of(jobs.clock().formatDay(jobs.lastSubmit())));
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    var past = new PastWeeks(inquiry.scenario().workload(inquiry.progress()), Long.MAX_VALUE);
    if (past.count() < LEAST_WEEKS
        || past.jobs() < Judge.FEWEST_JOBS
        || inquiry.scenario().value(SettingPaths.CORES).isEmpty()) {
      return Optional.empty();
    }
    FilteredResults lately =
        FilteredResults.of(List.of(inquiry.today()), 0)
            .within(new Span(past.end - 13 * Durations.WEEK, past.end));
    long wait =
        TimeBins.roundLength(
            Math.max(Durations.HOUR, 1.5 * Comparison.of(lately).value(0, Metrics.P95_WAIT)));
    return Optional.of(
        Map.of(
            WAIT.key(),
            WAIT.spell(wait),
            NodeOffer.TYPES.key(),
            NodeOffer.spell(
                NodeOffer.suggested(inquiry, inquiry.scenario().machine(inquiry.progress())))));
  }

  @Override
  public String needs() {
    return "The log is too short. A plan is drawn from at least "
        + LEAST_WEEKS
        + " weeks and "
        + Judge.FEWEST_JOBS
        + " jobs.";
  }

  static double miss(Inquiry inquiry, ScenarioResult site) {
    return inquiry.plugins().all(Analysis.class).stream()
        .flatMapToDouble(analysis -> analysis.miss(site).stream())
        .findFirst()
        .orElse(0);
  }

  /** The median, with the band that holds 8 in 10. */
  static KeyFigure band(Metric metric, double before, double[] values) {
    return new KeyFigure(
        metric,
        before,
        StatUtils.percentile(values, 50),
        StatUtils.percentile(values, 10),
        StatUtils.percentile(values, 90));
  }

  private static List<Purchases.Order> retirements(Futures futures, Settings inputs) {
    return Stream.of(inputs.get(RETIRE).split(";"))
        .map(String::strip)
        .filter(entry -> !entry.isEmpty())
        .map(
            entry -> {
              Matcher match = RETIREMENT.matcher(entry);
              if (!match.matches()) {
                throw new InputException(
                    "Cannot read \""
                        + entry
                        + "\". Write a count, a node type and a date, such as 40 cn on 2026-06-30.");
              }
              NodeOffer type = NodeOffer.parse(match.group(2) + ": 1", futures.machine).get(0);
              int most =
                  type.places(futures.machine).stream()
                          .mapToInt(NodeGroup::nodes)
                          .findFirst()
                          .orElse(futures.machine.cores())
                      - 1;
              if (Integer.parseInt(match.group(1)) > most) {
                throw new InputException(
                    "At most " + Unit.count(most, type.noun()) + " can be retired.");
              }
              return new Purchases.Order(
                  (int)
                      Math.max(
                          0,
                          (futures.past.log.clock().parse(match.group(3)) - futures.past.end)
                              / Future.MONTH),
                  type,
                  -Integer.parseInt(match.group(1)));
            })
        .toList();
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    var past = new PastWeeks(inquiry.scenario().workload(inquiry.progress()), Long.MAX_VALUE);
    double miss = miss(inquiry, inquiry.today());
    Trust most = Judge.trustIn(inquiry.today());
    var futures =
        new Futures(inquiry.scenario(), past, inputs, inputs.get(MONTHS), inquiry.progress());
    List<NodeOffer> offers = NodeOffer.parse(inputs.get(NodeOffer.TYPES), futures.machine);
    List<Purchases.Order> retirements = retirements(futures, inputs);
    List<Futures.Stretch> stretches = new ArrayList<>(futures.sample(0, FIRST, true));
    inquiry.preview(
        new PurchasePlan(
                futures, new Outcomes(futures, stretches, miss), offers, retirements, inputs)
            .answer());
    stretches.addAll(futures.sample(FIRST, futures.count(), true));
    var plan =
        new PurchasePlan(
            futures, new Outcomes(futures, stretches, miss), offers, retirements, inputs);
    Answer answer =
        plan.proven(plan.answer(), inquiry)
            .caveat(NodeOffer.assumed(inquiry, offers, futures.machine))
            .because(
                "We replayed "
                    + Unit.count(stretches.size(), "stretch")
                    + " of the future on the site, and joined them into 200 ways that it may go. A range holds 8 in 10 of those.");
    Optional<Hindsight> test = Hindsight.of(inquiry, past, futures.count() / 2);
    boolean far = inputs.get(MONTHS) * Future.MONTH > 3 * (past.end - past.log.firstSubmit());
    Trust trust = far || test.filter(Hindsight::held).isEmpty() ? Trust.DIRECTION : Trust.SIZE;
    return answer
        .trusted(answer.trust().atMost(trust).atMost(most))
        .and(test.map(one -> one.describe(past.log.clock())).orElse(""))
        .because(
            test.isEmpty() ? "The log is too short to test a plan on its own last months." : "")
        .because(
            far
                ? "The plan reaches over three times as far as the log is long, so take its dates as rough."
                : "");
  }
}
