package org.schedwright.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.schedwright.tests.Fixtures.job;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.schedwright.model.Progress;
import org.schedwright.model.result.Attachment;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.LongColumn;
import org.schedwright.tests.Fixtures;
import org.schedwright.tests.Trial;

/** The state that a run begins from, its source of jobs, and its hook at the end. */
class OpeningsTest {
  private static final Trial THREE = Trial.of(1, job(0, 100, 1), job(10, 100, 1), job(20, 100, 1));

  private static long[] starts(Simulation simulation) {
    return Fixtures.seconds(Simulator.run(simulation, Progress.NONE).attempts().start());
  }

  @Test
  void aRunGoesOnFromJobsThatWereRunningAndWaiting() {
    long none = LongColumn.MISSING;
    var state =
        new InitialState(
            50_000, LongColumn.of(JobFields.START, new long[] {none, 30_000, none}), List.of());
    assertThat(starts(THREE.simulation().from(state))).containsExactly(130, 30, 230);
  }

  @Test
  void usageSoFarCountsInFairShare() {
    Trial trial =
        Trial.of(1, job(0, 100, 1), job(0, 100, 1))
            .with(JobFields.USER, "heavy", "light")
            .steps("multifactor; fairshare=1000", "dispatch");
    var state =
        new InitialState(
            0,
            LongColumn.of(JobFields.START, 2, row -> LongColumn.MISSING),
            List.of(
                new InitialState.Usage("", "heavy", 1e6), new InitialState.Usage("", "light", 1)));
    assertThat(starts(trial.simulation())).containsExactly(0, 100);
    assertThat(starts(trial.simulation().from(state))).containsExactly(100, 0);
  }

  /** Sends each job 5 s after the one before has left. */
  private static final class OneByOne implements JobSource {
    private final JobSource recorded;
    private long due;

    OneByOne(JobSource recorded) {
      this.recorded = recorded;
    }

    @Override
    public long next() {
      return Math.max(due, recorded.next());
    }

    @Override
    public int take() {
      due = NEVER;
      return recorded.take();
    }

    @Override
    public void left(int job, long now) {
      due = now + 5000;
    }
  }

  @Test
  void aSourceHearsOfEnds() {
    assertThat(starts(THREE.simulation().fedBy(OneByOne::new))).containsExactly(0, 105, 210);
  }

  private record LastEnd(long time) implements Attachment {}

  @Test
  void theHookAtTheEndLeavesAnAttachment() {
    Simulation simulation =
        THREE
            .simulation()
            .atEnd(schedule -> schedule.with(new LastEnd(schedule.attempts().end()[2])));
    assertThat(Simulator.run(simulation, Progress.NONE).attachment(LastEnd.class))
        .contains(new LastEnd(300_000));
  }
}
