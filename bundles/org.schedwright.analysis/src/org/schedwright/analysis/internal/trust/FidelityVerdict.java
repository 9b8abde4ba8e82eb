package org.schedwright.analysis.internal.trust;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.Unit;

/**
 * How far a replay may be trusted, in words.
 *
 * @param jobs how many ran in both
 * @param recorded their mean wait by the log, in milliseconds, as is the simulated one
 */
record FidelityVerdict(
    Fidelity fidelity, FilteredResults results, int jobs, double recorded, double simulated) {

  /** For a class of jobs, which is noisier. */
  private static final double NEAR_IN_CLASS = 0.5;

  /** A class with a smaller part of the jobs is not judged. */
  private static final double MINOR = 0.05;

  /** Differences below this never count, as a log's clock is no finer. */
  private static final long NOISE = 2 * Durations.SECOND;

  /** Fewer jobs than this earn no trust. */
  private static final int ENOUGH = 500;

  /** A class that is off by less than this part of the mean wait of all jobs misleads nobody. */
  private static final double SLIGHT = 0.05;

  String statement() {
    ScenarioResult result = results.get(fidelity.scenario());
    if (!result.replaysLog()) {
      return result.name()
          + " changes the jobs or the machine, so it is meant to differ from the record, and is not judged. Its jobs wait "
          + Durations.format(simulated)
          + " on average, against "
          + Durations.format(recorded)
          + " recorded.";
    }
    List<String> misfits = misfits();
    return verdict(misfits.isEmpty())
        + " Jobs wait "
        + Durations.format(simulated)
        + " on average in "
        + result.name()
        + ", against "
        + Durations.format(recorded)
        + " recorded, and a single job's wait is off by "
        + Durations.format(fidelity.meanError())
        + " on average."
        + (misfits.isEmpty()
            ? ""
            : " The mean is off by more than half for the jobs " + String.join(", ", misfits) + ".")
        + (jobs < 1000 ? " This rests on only " + Unit.count(jobs, "job") + "." : "");
  }

  private String verdict(boolean classesFit) {
    if (new RecordGap("", simulated, recorded, 0).isFar()) {
      return "Something that shaped the record is missing from it, so learn the site before you ask what if.";
    }
    if (!isNear(simulated, recorded, RecordGap.NEAR)) {
      return "It shows the direction of a change, but not its size.";
    }
    if (!classesFit) {
      return "Its overall mean is near the record, but it is wrong about who waits.";
    }
    if (fidelity.meanError() > Math.max(NOISE, RecordGap.NEAR * recorded)) {
      return "Trust its mean wait, and roughly that of each size and queue, but not single jobs.";
    }
    return jobs < ENOUGH
        ? "It follows the record, but so few jobs cannot tell a model from chance."
        : "Trust it: it follows the record closely, for most single jobs too.";
  }

  private static boolean isNear(double simulated, double recorded, double part) {
    return Math.abs(simulated - recorded) <= Math.max(NOISE, part * recorded);
  }

  /** Such as "of 2–4 cores" and "in queue long". */
  private List<String> misfits() {
    Stream<String> sizes =
        misfits(Grouping.bySize(results))
            .map(size -> "of " + size + (size.equals("1") ? " core" : " cores"));
    Stream<String> queues = Fidelity.byQueue(results).stream().flatMap(this::misfitQueues);
    return Stream.concat(sizes, queues).toList();
  }

  private Stream<String> misfitQueues(Grouping queues) {
    String noun = queues.name().toLowerCase(Locale.ROOT);
    return misfits(queues).map(name -> "in " + noun + " " + name);
  }

  private Stream<String> misfits(Grouping grouping) {
    DataTable table = fidelity.by(grouping);
    return IntStream.range(0, table.size())
        .filter(row -> table.column(Fidelity.JOBS.id()).number(row) >= MINOR * jobs)
        .filter(
            row -> isOff(table.columns().get(2).number(row), table.columns().get(1).number(row)))
        .mapToObj(grouping.labels()::get);
  }

  private boolean isOff(double ownSimulated, double ownRecorded) {
    return !isNear(ownSimulated, ownRecorded, NEAR_IN_CLASS)
        && Math.abs(ownSimulated - ownRecorded) > SLIGHT * recorded;
  }
}
