package org.schedwright.feedback.internal;

import java.util.Map;
import org.schedwright.cli.SimulateFlag;
import org.schedwright.cli.Terminal;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.result.Attachment;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Simulation;
import org.schedwright.study.Study;
import org.schedwright.study.Transform;

/** Users who send their next jobs only once their last ones have ended. */
public final class Feedback extends AbstractPlugin implements Transform {
  static final String ID = "feedback";
  static final Setting<Boolean> ON =
      Setting.flag("on", "Users react", false)
          .help(
              "A user's session begins its recorded think time after the sessions that it followed have ended.");
  private static final Setting<Long> GAP =
      Setting.duration("gap", "Gap between sessions", Durations.HOUR, 0, Durations.MAX)
          .usually(0, 6 * Durations.HOUR)
          .help("Submissions that are further apart begin a new session.");

  /** By job, how much later than recorded it was sent. Nobody may change the array. */
  record Lateness(long[] millis) implements Attachment {}

  public Feedback() {
    super(ID, "Feedback", "Users wait for their jobs before they send more.", ON, GAP);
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
  public JobTable apply(JobTable jobs, Settings settings) {
    if (settings.get(ON) && !jobs.has(JobFields.USER)) {
      throw new InputException(
          "Feedback needs to know whose each job is, and this log names no users.");
    }
    return jobs;
  }

  @Override
  public void prepare(Simulation run, Settings settings) {
    if (settings.get(ON)) {
      JobTable jobs = run.workload();
      var sessions =
          new Sessions(
              jobs,
              run.sites().map(Simulation.Sites::widest).orElse(run.machine().cores()),
              settings.get(GAP));
      long[] lateness = new long[jobs.size()];
      run.fedBy(source -> new ReactingUsers(source, sessions, jobs.arrivals(), lateness))
          .atEnd(schedule -> schedule.with(new Lateness(lateness)));
    }
  }

  /** Turns it on from the command line. */
  public static final class Flag extends AbstractPlugin implements SimulateFlag {
    public Flag() {
      super(
          ID,
          "Feedback",
          "Users wait for their jobs before they send more. The gap between their sessions is workload.feedback.gap.");
    }

    @Override
    public Map<String, String> apply(Study study, Terminal terminal) {
      return Map.of("workload." + ID + "." + ON.key(), "true");
    }
  }
}
