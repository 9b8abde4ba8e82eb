package org.schedwright.learning.internal.replay;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.schedwright.learning.internal.audit.Carry;
import org.schedwright.learning.internal.audit.Chains;
import org.schedwright.learning.internal.audit.History;
import org.schedwright.learning.internal.audit.Holds;
import org.schedwright.learning.internal.audit.Premises;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Simulation;
import org.schedwright.study.Transform;

/**
 * What was learned of single jobs: which follows which, and how long each is held for no known
 * reason. Both are derived from the log whenever it is read.
 */
public final class Learned extends AbstractPlugin implements Transform {
  public static final String ID = "learned";
  public static final Field HOLD =
      new Field(
          "carriedHold",
          "Carried hold",
          Unit.DURATION,
          "Recorded wait that no rule explains. The replay repeats it.");
  public static final Field FOLLOWS =
      new Field(
          "follows",
          "Follows",
          Unit.IDENTIFIER,
          "The row in the log, from 0, of the job that it waits for.");

  public static final Setting<Boolean> HOLDS =
      Setting.flag("holds", "Carry holds", false)
          .help("Keeps each job back for as long as the record shows and no rule explains.");
  public static final Setting<Boolean> CHAINS =
      Setting.flag("chains", "Chains", false)
          .help("A job waits for the one of its user that it followed in the record.");
  public static final Setting<String> CARRY =
      Setting.text("carry", "Strength by week", "")
          .naming(Naming.NONE)
          .help(
              "When the first week begins, in seconds since 1970, and then how many percent of each week's holds are carried. Learning writes it.");
  public static final Setting<String> PREMISES =
      Setting.text("premises", "As learned", "")
          .naming(Premises::disguised)
          .help(
              "The rules from which holds and chains are derived. Learning writes it, and changing a rule leaves it as it is.");

  public Learned() {
    super(
        ID,
        "Learned holds and chains",
        "Replays what learning found of single jobs.",
        HOLDS,
        CHAINS,
        CARRY,
        PREMISES);
  }

  @Override
  public boolean keepsRecord() {
    return true;
  }

  @Override
  public boolean keepsHistory() {
    return true;
  }

  @Override
  public boolean calibrates(Settings settings) {
    return settings.get(HOLDS);
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    Premises premises = Premises.decode(settings.get(PREMISES));
    Carry carry = settings.get(HOLDS) ? Carry.decode(settings.get(CARRY)) : Carry.NONE;
    if (carry.isNone() && !settings.get(CHAINS)) {
      return jobs;
    }
    if (!premises.has(Premises.POOL)) {
      throw new InputException("Holds and chains come from learning the site. Do that first.");
    }
    var history = new History(jobs);
    JobTable result =
        !carry.isNone()
            ? jobs.with(
                LongColumn.of(
                    HOLD, new Holds(history, premises, Progress.NONE).at(carry.strengths())))
            : jobs;
    int[] parents = settings.get(CHAINS) ? Chains.parents(history, premises) : new int[0];
    LongColumn keys = jobs.longs(JobFields.KEY);
    return parents.length == 0
        ? result
        : result.with(
            LongColumn.of(
                FOLLOWS,
                jobs.size(),
                row ->
                    parents[row] == Jobs.NONE ? LongColumn.MISSING : (int) keys.get(parents[row])));
  }

  /**
   * Later transforms may have dropped or copied jobs, so a parent is found by its key. One that
   * will not be replayed holds nobody.
   */
  @Override
  public void prepare(Simulation run, Settings settings) {
    JobTable jobs = run.workload();
    if (jobs.has(HOLD) || jobs.has(FOLLOWS)) {
      LongColumn holds = jobs.longs(HOLD);
      LongColumn follows = jobs.longs(FOLLOWS);
      LongColumn keys = jobs.longs(JobFields.KEY);
      LongColumn cores = jobs.longs(JobFields.CORES);
      Map<Long, Integer> rows = new HashMap<>();
      IntStream.range(0, jobs.has(FOLLOWS) ? jobs.size() : 0)
          .filter(row -> cores.get(row) <= run.machine().cores())
          .forEach(row -> rows.put(keys.get(row), row));
      int[] parents =
          IntStream.range(0, jobs.size())
              .map(
                  row ->
                      follows.isMissing(row)
                          ? Jobs.NONE
                          : rows.getOrDefault(
                              keys.get(row) >> Integer.SIZE << Integer.SIZE | follows.get(row),
                              Jobs.NONE))
              .toArray();
      long[] times =
          IntStream.range(0, jobs.size()).mapToLong(row -> Math.max(0, holds.get(row))).toArray();
      run.fedBy(source -> new HeldJobs(source, times, parents));
    }
  }
}
