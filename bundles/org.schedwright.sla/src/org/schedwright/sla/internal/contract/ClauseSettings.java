package org.schedwright.sla.internal.contract;

import java.util.List;
import org.schedwright.formula.Formula;
import org.schedwright.model.Durations;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.JobVariables;

/** The settings of a contract, its classes and their objectives. */
public final class ClauseSettings {
  private static final double MUCH = 1e15;
  private static final String TIME =
      " A date such as 2024-03-31, or a time after the first submission such as 30 d.";

  static final List<Field> CUSTOMER_COLUMNS =
      List.of(JobFields.USER, JobFields.GROUP, JobFields.ACCOUNT);
  static final Setting<String> BY =
      Setting.choice("by", "Customers are", CUSTOMER_COLUMNS.stream().map(Field::id).toList())
          .help("The column of the log that names them. An account is a project.");
  static final Setting<String> CUSTOMERS =
      Setting.text("customers", "Customers", "")
          .naming(Naming.listOf(JobFields.USER, JobFields.ACCOUNT))
          .help(
              "Names, with commas between them. Empty is everyone whom no earlier contract covers.");
  static final Setting<String> FROM =
      Setting.text("from", "Term from", "")
          .naming(Naming.NONE)
          .help("Empty is from the first submission." + TIME);
  static final Setting<String> UNTIL =
      Setting.text("until", "Term until", "")
          .naming(Naming.NONE)
          .help("Empty is to the end of the log." + TIME);
  static final Setting<String> PERIOD =
      Setting.choice(
              "period",
              "Accounting period",
              List.of("month", "day", "week", "quarter", "year", "term"))
          .help("By the log's calendar. A job belongs to the period in which it arrives.");
  static final Setting<Boolean> RENEWS =
      Setting.flag("renews", "Budgets per period", false)
          .help("Otherwise a budget is for the whole term.");
  static final Setting<Boolean> WATCHED =
      Setting.flag("watched", "Only watched", false)
          .help("No policy acts on it, even one with steps that enforce contracts.");

  public static final Setting<Double> VALUE =
      Setting.number("valueOfTime", "Customers' value of time", 0, 0, MUCH)
          .usually(0, 0.2)
          .help(
              "What the median job would pay, for each of its cores, to start an hour sooner. Above 0, jobs choose their class by price and by the waits seen lately, and shares are not drawn. A job that a class claims may move down from it.");
  static final Setting<Double> OUTSIDE_PRICE =
      Setting.number("outsidePrice", "Price elsewhere", 0, 0, MUCH)
          .usually(0, 1)
          .help(
              "Of a core-hour at another site. Above 0, a job that chooses its class may leave for that, where the step “Admit by contract” is in the policy.");
  public static final Setting<Long> OUTSIDE_WAIT =
      Setting.duration("outsideWait", "Wait elsewhere", Durations.HOUR, 0, Durations.MAX)
          .usually(0, Durations.DAY)
          .help("Until a job that leaves starts there.");
  static final Setting<Double> SPREAD =
      Setting.number("spread", "Spread of that value", 4, 1, 1000)
          .usually(1, 10)
          .unit("×")
          .help("Values are lognormal: one job in six has over this many times the median.");

  static final Setting<Double> SHARE =
      percent("share", "Share of the jobs", 0)
          .help(
              "So many of the jobs that no rule or name claims are drawn for it, from the scenario's seed. The last class gets the rest.");
  static final Setting<String> NAMES =
      Setting.text("names", "QOS or queues", "")
          .naming(Naming.listOf(JobFields.QOS, JobFields.QUEUE))
          .help("The jobs of these belong to it. Put commas between the names.");
  static final Setting<Formula> RULE =
      Formula.setting("rule", "Rule", "0", JobVariables.FIXED)
          .help(
              "The jobs for which this is true belong to it, as in cores <= 8 and limit <= 1 h. 0 claims none.");
  public static final Setting<Integer> PRIORITY =
      Setting.integer("priority", "Priority", 0, 0, 1_000_000)
          .usually(0, 10)
          .help(
              "The step “Order by class” puts a higher one first, and “Preempt” lets it take the place of a lower one.");
  static final Setting<Double> RESERVED =
      percent("reserved", "Reserved capacity", 0)
          .help("The part of the machine that the step “Reserved capacity” keeps for it.");
  static final Setting<Double> PRICE =
      Setting.number("price", "Price per core-hour", 0, 0, MUCH)
          .usually(0, 0.2)
          .help("In any currency, the same as for penalties.");
  static final Setting<Double> BUDGET =
      Setting.number("budget", "Budget", 0, 0, MUCH)
          .usually(0, 1e6)
          .unit("core-hours")
          .help(
              "A job is admitted only if its whole time limit fits what is left; 0 for no budget.");
  static final Setting<String> OTHERWISE =
      Setting.choice("otherwise", "Jobs it cannot take", List.of("downgraded", "rejected"))
          .help(
              "For a job outside the conditions, the budget or the guarantee. A downgraded one goes to the next class or, from the last, has none.");

  static final Setting<Long> WAIT =
      Setting.duration("wait", "Wait at most", Durations.HOUR, 0, Durations.MAX)
          .usually(0, Durations.DAY)
          .help("A job that waits exactly this long is on time.");
  static final Setting<Long> WITHIN =
      Setting.duration("within", "End within", Durations.DAY, Durations.SECOND, Durations.MAX)
          .usually(Durations.HOUR, Durations.WEEK)
          .help("From its arrival, for a job to which the log gives no deadline.");
  static final Setting<Double> SLOWDOWN =
      Setting.number("slowdown", "Slowdown at most", 10, 1, 1e9)
          .usually(1, 100)
          .help("(wait + run) / max(run, 10 s).");
  static final Setting<Double> CAPACITY =
      percent("capacity", "Share of the machine", 10)
          .help("What the class is entitled to whenever it has that much work.");
  static final Setting<Double> TARGET =
      Setting.number("target", "Target", 95, 1, 100)
          .usually(50, 100)
          .unit("%")
          .help("How much must be served in each period.");
  static final Setting<Integer> MAX_CORES =
      Setting.integer("maxCores", "Largest job", 0, 0, 1_000_000_000)
          .usually(0, 256)
          .unit("cores")
          .help("A condition: it covers no wider job; 0 for any.");
  static final Setting<Long> MAX_TIME =
      Setting.duration("maxTime", "Longest time limit", 0, 0, Durations.MAX)
          .usually(0, 2 * Durations.DAY)
          .help("A condition: it covers no job that asks for longer; 0 for any.");
  static final Setting<Integer> MAX_JOBS =
      Setting.integer("maxJobs", "Most jobs at once", 0, 0, 1_000_000_000)
          .usually(0, 100)
          .help(
              "A condition: it covers so many waiting or running jobs of each customer; 0 for any number.");
  static final Setting<Double> PENALTY = money("penalty", "Penalty", "For each violation.");
  static final Setting<Double> HOURLY =
      money("hourly", "Penalty per hour late", "On top of the fixed one.");
  static final Setting<Double> CAP =
      money("cap", "Penalty cap", "The most in one period; 0 for none.");

  private ClauseSettings() {}

  private static Setting<Double> percent(String key, String label, double byDefault) {
    return Setting.number(key, label, byDefault, 0, 100).unit("%");
  }

  private static Setting<Double> money(String key, String label, String help) {
    return Setting.number(key, label, 0, 0, MUCH).usually(0, 1000).help(help);
  }
}
