package org.schedwright.questions.internal;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.TimeBins;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.Partition;
import org.schedwright.model.result.Attempts;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.Rows;
import org.schedwright.model.table.TextColumn;
import org.schedwright.model.table.Unit;
import org.schedwright.simulator.InitialState;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Simulator;
import org.schedwright.study.Inquiry;

/**
 * What would have started one job sooner. Each idea is replayed from the moment at which the job
 * came, in the state that the schedule had then.
 */
record Sooner(Inquiry inquiry, ScenarioResult source, int job) {
  /** By how much less it waits than in the same replay unchanged, in milliseconds. */
  record Idea(String how, double saved) {}

  private Map<String, UnaryOperator<JobTable>> ideas() {
    JobTable jobs = source.jobs();
    Map<String, UnaryOperator<JobTable>> ideas = new LinkedHashMap<>();
    long enough =
        TimeBins.roundLength(Math.max(Durations.MINUTE, 1.2 * jobs.longs(JobFields.RUN).get(job)));
    if (jobs.longs(JobFields.LIMIT).get(job) > enough) {
      ideas.put(
          "with a time limit of " + Durations.format(enough),
          table -> with(table, JobFields.LIMIT, own -> enough));
    }
    if (jobs.longs(JobFields.CORES).get(job) > 1) {
      ideas.put(
          "at half the size",
          table ->
              Stream.of(JobFields.CORES, JobFields.NODES, JobFields.LEAST_NODES, JobFields.GPUS)
                  .reduce(
                      table, (all, field) -> with(all, field, own -> (own + 1) / 2), (a, b) -> b));
    }
    TextColumn partitions = jobs.texts(JobFields.PARTITION);
    inquiry.today().schedule().use().machine().partitions().stream()
        .map(Partition::name)
        .filter(name -> !name.equals(partitions.get(job)))
        .limit(6)
        .forEach(
            name ->
                ideas.put(
                    "in the partition " + name,
                    table ->
                        table.with(
                            TextColumn.of(
                                JobFields.PARTITION,
                                table.size(),
                                row -> row == job ? name : partitions.get(row)))));
    TextColumn users = jobs.texts(JobFields.USER);
    Attempts attempts = source.attempts();
    IntPredicate ownAhead =
        row ->
            row != job
                && !users.isMissing(row)
                && users.code(row) == users.code(job)
                && attempts.arrival()[row] <= attempts.arrival()[job]
                && attempts.start()[row] > attempts.arrival()[job];
    int ahead = Rows.where(Rows.all(jobs.size()), ownAhead).length;
    if (ahead > 0) {
      ideas.put(
          "ahead of your " + Unit.count(ahead, "other waiting job"),
          table -> without(table, ownAhead));
    }
    return ideas;
  }

  private JobTable with(JobTable jobs, Field field, LongUnaryOperator change) {
    LongColumn own = jobs.longs(field);
    return jobs.with(
        LongColumn.of(
            field,
            jobs.size(),
            row ->
                row == job && !own.isMissing(row)
                    ? change.applyAsLong(own.get(row))
                    : own.get(row)));
  }

  /** A job with no run time is not replayed, and the rows stay as they are. */
  private static JobTable without(JobTable jobs, IntPredicate test) {
    LongColumn runs = jobs.longs(JobFields.RUN);
    return jobs.with(
        LongColumn.of(
            JobFields.RUN,
            jobs.size(),
            row -> test.test(row) ? LongColumn.MISSING : runs.get(row)));
  }

  /** NaN if it never starts. Fair share forgets all but the last four weeks. */
  private double waitIn(JobTable jobs) {
    Attempts was = source.attempts();
    long now = was.arrival()[job];
    long horizon = was.start()[job] + was.waited(job);
    var run =
        new Simulation(
            inquiry.plugins(),
            without(
                jobs,
                row -> was.arrival()[row] > horizon || was.end()[row] < now - 4 * Durations.WEEK),
            inquiry.today().schedule().use().machine(),
            inquiry.scenario().policy().orElseThrow(),
            1);
    Attempts attempts =
        Simulator.run(
                run.from(
                    new InitialState(
                        now,
                        LongColumn.of(JobFields.START, jobs.size(), row -> was.start()[row]),
                        List.of())),
                inquiry.progress())
            .attempts();
    return attempts.started(job) ? attempts.waited(job) : Double.NaN;
  }

  /** The best first. */
  List<Idea> tried() {
    double plain = waitIn(source.jobs());
    return ideas().entrySet().stream()
        .map(idea -> new Idea(idea.getKey(), plain - waitIn(idea.getValue().apply(source.jobs()))))
        .filter(idea -> !Double.isNaN(idea.saved))
        .sorted(Comparator.comparingDouble(idea -> -idea.saved))
        .toList();
  }
}
