package org.schedwright.study.internal.workload;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.study.Transform;

/** Keeps or drops the jobs of some users, groups, queues or sizes. */
public final class Filter extends AbstractPlugin implements Transform {
  private static final Setting<String> USERS = names(JobFields.USER, "Users");
  private static final Setting<String> GROUPS = names(JobFields.GROUP, "Groups");
  private static final Setting<String> QUEUES = names(JobFields.QUEUE, "Queues");
  private static final Setting<Integer> MIN_CORES =
      Setting.integer("minCores", "At least", 0, 0, 1_000_000_000)
          .usually(0, 256)
          .unit("cores")
          .help("The smallest job that matches.");
  private static final Setting<Integer> MAX_CORES =
      Setting.integer("maxCores", "At most", 0, 0, 1_000_000_000)
          .usually(0, 256)
          .unit("cores")
          .help("The largest job that matches; 0 for any.");
  private static final Setting<String> ACTION =
      Setting.choice("action", "Matching jobs", List.of("keep", "drop"))
          .help("Whether the jobs that match every condition are kept or dropped.");

  public Filter() {
    super(
        "filter",
        "Filter",
        "Keeps or drops the jobs of some users, groups, queues or sizes.",
        USERS,
        GROUPS,
        QUEUES,
        MIN_CORES,
        MAX_CORES,
        ACTION);
  }

  private static Setting<String> names(Field field, String label) {
    return Setting.text(field.id(), label, "")
        .naming(Naming.listOf(field))
        .help("Names, with commas between them. Empty matches any " + field.id() + ".");
  }

  @Override
  public boolean keepsRecord() {
    return true;
  }

  @Override
  public JobTable apply(JobTable jobs, Settings settings) {
    LongColumn cores = jobs.longs(JobFields.CORES);
    int least = settings.get(MIN_CORES);
    long most = settings.get(MAX_CORES) == 0 ? Long.MAX_VALUE : settings.get(MAX_CORES);
    IntPredicate matches =
        named(jobs, JobFields.USER, settings.get(USERS))
            .and(named(jobs, JobFields.GROUP, settings.get(GROUPS)))
            .and(named(jobs, JobFields.QUEUE, settings.get(QUEUES)))
            .and(row -> Math.max(0, cores.get(row)) >= least && cores.get(row) <= most);
    return Columns.keep(jobs, settings.get(ACTION).equals("keep") ? matches : matches.negate());
  }

  private static IntPredicate named(JobTable jobs, Field field, String list) {
    TextColumn column = jobs.texts(field);
    var codes = new BitSet();
    for (String name : Setting.names(list)) {
      int code = column.names().indexOf(name);
      if (code >= 0) {
        codes.set(code);
      } else {
        throw new InputException(
            "The filter names the "
                + field.id()
                + " \""
                + name
                + "\", which the log does not have.");
      }
    }
    return row -> codes.isEmpty() || !column.isMissing(row) && codes.get(column.code(row));
  }
}
