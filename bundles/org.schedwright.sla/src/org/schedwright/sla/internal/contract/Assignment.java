package org.schedwright.sla.internal.contract;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.schedwright.formula.Formula;
import org.schedwright.model.InputException;
import org.schedwright.model.Lazy;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.JobVariables;
import org.schedwright.simulator.LogContext;
import org.schedwright.simulator.RandomStreams;

/**
 * Gives each job the class that it asks for. Of several contracts, the first that covers a job has
 * it.
 */
public final class Assignment {
  /** A job that has a name here belongs to the class of that name. */
  public static final Field WANTED =
      new Field(
          "wantedClass", "Wanted class", Unit.TEXT, "The class that its customer has bought.");

  private final JobTable jobs;
  private final long seed;
  private final Lazy<JobVariables> variables;
  private final List<ServiceClass> classes = new ArrayList<>();
  private final int[] asked;
  private final Map<Integer, Choosers.Choice> choices = new HashMap<>();

  private Assignment(Plugins plugins, JobTable jobs, long seed) {
    this.jobs = jobs;
    this.seed = seed;
    variables = new Lazy<>(() -> new JobVariables(new LogContext(plugins, jobs)));
    asked = new int[jobs.size()];
    Arrays.fill(asked, ServiceClass.NONE);
  }

  public static Agreements of(
      Plugins plugins, List<ContractSpec> contracts, JobTable jobs, long seed) {
    return of(plugins, contracts, jobs, seed, new HashMap<>());
  }

  /**
   * The jobs that choose for themselves are put in the map, and are in their contract's last class
   * until they do.
   */
  static Agreements of(
      Plugins plugins,
      List<ContractSpec> contracts,
      JobTable jobs,
      long seed,
      Map<Integer, Choosers.Choice> choosers) {
    if (contracts.isEmpty()) {
      return Agreements.NONE;
    }
    var assignment = new Assignment(plugins, jobs, seed);
    for (ContractSpec contract : contracts) {
      try {
        assignment.add(contract);
      } catch (InputException e) {
        throw new InputException("The contract \"" + contract.name() + "\": " + e.getMessage(), e);
      }
    }
    choosers.putAll(assignment.choices);
    return Agreements.of(List.copyOf(assignment.classes), assignment.asked);
  }

  private void add(ContractSpec contract) {
    Terms terms = contract.on(jobs);
    LongColumn arrivals = jobs.arrivals();
    long from = terms.boundaries()[0];
    long until = terms.boundaries()[terms.periods()];
    TextColumn wanted = jobs.texts(WANTED);
    String customers = contract.get(ClauseSettings.CUSTOMERS);
    IntPredicate customer = customers.isEmpty() ? job -> true : named(customers, terms.customers());
    int[] left =
        Rows.where(
            Rows.all(jobs.size()),
            job ->
                asked[job] == ServiceClass.NONE
                    && arrivals.get(job) >= from
                    && arrivals.get(job) < until
                    && (customer.test(job) || !wanted.get(job).isEmpty()));
    int[] covered = left;
    int first = classes.size();
    List<ContractSpec.ClassSpec> own = contract.classes();
    for (ContractSpec.ClassSpec spec : own) {
      int index = classes.size();
      classes.add(
          new ServiceClass(
              terms,
              spec.name(),
              index + 1 < first + own.size() ? index + 1 : ServiceClass.NONE,
              spec.get(ClauseSettings.PRIORITY),
              spec.get(ClauseSettings.PRICE),
              spec.get(ClauseSettings.BUDGET),
              spec.get(ClauseSettings.RESERVED) / 100,
              spec.get(ClauseSettings.OTHERWISE).equals("rejected"),
              spec.objectives()));
      left = give(left, index, job -> wanted.get(job).equals(spec.name()));
    }
    for (int place = 0; place < own.size(); place++) {
      left = claim(left, first + place, own.get(place));
    }
    letChoose(contract, covered, first);
    share(contract, left, first);
  }

  /** Returns the jobs that remain. */
  private int[] give(int[] candidates, int index, IntPredicate wanted) {
    int[] rest = new int[candidates.length];
    int count = 0;
    for (int job : candidates) {
      if (wanted.test(job)) {
        asked[job] = index;
      } else {
        rest[count++] = job;
      }
    }
    return Arrays.copyOf(rest, count);
  }

  private int[] claim(int[] candidates, int index, ContractSpec.ClassSpec spec) {
    String names = spec.get(ClauseSettings.NAMES);
    int[] left =
        names.isEmpty()
            ? candidates
            : give(
                candidates,
                index,
                named(names, JobFields.QOS, JobFields.QUEUE, JobFields.PARTITION));
    if (!spec.config().settings().containsKey(ClauseSettings.RULE.key())) {
      return left;
    }
    IntToDoubleFunction rule =
        spec.get(ClauseSettings.RULE)
            .bind(Formula.Values.of(variables.get()::number, variables.get()::text));
    return give(left, index, job -> Formula.isTrue(rule.applyAsDouble(job)));
  }

  /**
   * A job's draw depends on the seed, the class's place and the job alone, and on no name. So a
   * larger share only adds jobs, and a job keeps its class under any transform.
   */
  private int[] draw(int[] candidates, int index, double part) {
    long stream = RandomStreams.of(seed, "class " + index).nextLong();
    LongColumn keys = jobs.longs(JobFields.KEY);
    return part == 0
        ? candidates
        : give(
            candidates,
            index,
            job ->
                part >= 1
                    || RandomStreams.uniform(
                            stream, keys.isMissing(job) ? job : (int) keys.get(job))
                        < part);
  }

  private IntPredicate named(String list, Field... fields) {
    List<String> names = Setting.names(list);
    List<TextColumn> columns = Stream.of(fields).map(jobs::texts).toList();
    names.stream()
        .filter(name -> columns.stream().noneMatch(column -> column.names().contains(name)))
        .findFirst()
        .ifPresent(
            name -> {
              throw new InputException(
                  "It names the "
                      + Stream.of(fields).map(Field::id).collect(Collectors.joining(" or "))
                      + " \""
                      + name
                      + "\", which the log does not have.");
            });
    IntPredicate any = job -> false;
    for (TextColumn column : columns) {
      var codes = new BitSet();
      names.forEach(
          name -> codes.set(column.names().indexOf(name) + 1, column.names().contains(name)));
      any = any.or(job -> codes.get(column.code(job) + 1));
    }
    return any;
  }

  /**
   * A job that a class claims has chosen it before, so its time is worth more by the spread for
   * each class below. It may move down, but not up.
   */
  private void letChoose(ContractSpec contract, int[] covered, int first) {
    int end = first + contract.classes().size();
    double value = end == first ? 0 : contract.get(ClauseSettings.VALUE);
    var normal = new NormalDistribution(null, 0, 1);
    long stream = RandomStreams.of(seed, "values of time").nextLong();
    double spread = contract.get(ClauseSettings.SPREAD);
    double outside = contract.get(ClauseSettings.OUTSIDE_PRICE);
    long wait = contract.get(ClauseSettings.OUTSIDE_WAIT);
    LongColumn keys = jobs.longs(JobFields.KEY);
    for (int job : value > 0 ? covered : new int[0]) {
      boolean claimed = asked[job] >= 0;
      int best = claimed ? asked[job] : first;
      double draw = RandomStreams.uniform(stream, keys.isMissing(job) ? job : (int) keys.get(job));
      choices.put(
          job,
          new Choosers.Choice(
              best,
              end - best,
              value
                  * StrictMath.pow(
                      spread,
                      normal.inverseCumulativeProbability(draw) + (claimed ? end - best - 1 : 0)),
              outside,
              wait));
    }
  }

  private void share(ContractSpec contract, int[] unclaimed, int first) {
    List<ContractSpec.ClassSpec> own = contract.classes();
    boolean choose = contract.get(ClauseSettings.VALUE) > 0;
    int[] left = unclaimed;
    double unshared = 100;
    for (int i = 0; i < own.size() && unshared > 0; i++) {
      double share =
          i == own.size() - 1 ? unshared : choose ? 0 : own.get(i).get(ClauseSettings.SHARE);
      left = draw(left, first + i, share / unshared);
      unshared -= share;
    }
  }
}
