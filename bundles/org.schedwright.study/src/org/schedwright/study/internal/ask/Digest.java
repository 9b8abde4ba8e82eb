package org.schedwright.study.internal.ask;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.schedwright.analysis.SweepTable;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.Progress;
import org.schedwright.model.study.AskedQuestion;
import org.schedwright.model.study.Sweep;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.sweep.Runs;
import org.schedwright.study.internal.sweep.SweepPlan;

/**
 * What a report says besides the comparison.
 *
 * @param leftOut a sentence for each sweep that is not among them
 */
public record Digest(List<Answered> answers, List<SweepTable> sweeps, List<String> leftOut) {
  public static final Digest NONE = new Digest(List.of(), List.of(), List.of());

  /** A larger sweep belongs to the command of that name, which can go on after a break. */
  private static final int MOST_RUNS = 400;

  /** Nobody else may be changing the study. Answers that are known are not worked out again. */
  public static Digest of(
      OpenStudy study, Function<AskedQuestion, Optional<Answered>> known, Progress progress) {
    List<Answered> answers =
        study.model().getQuestions().stream()
            .map(
                asked ->
                    known.apply(asked).orElseGet(() -> Questions.attempt(study, asked, progress)))
            .toList();
    List<SweepTable> sweeps = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    for (Sweep sweep : study.model().getSweeps()) {
      try {
        var plan = new SweepPlan(study.engine().plugins(), sweep, Map.of());
        Runs runs = Runs.sharedBy(study.engine());
        if (plan.size() > MOST_RUNS && plan.lacks(runs)) {
          throw new InputException("It has over " + MOST_RUNS + " runs. Run it by itself first.");
        }
        sweeps.add(plan.run(runs, Parallel.cores(), progress, partial -> {}));
      } catch (InputException e) {
        leftOut.add("The sweep “" + sweep.getName() + "” is left out. " + e.getMessage());
      }
    }
    return new Digest(answers, sweeps, leftOut);
  }

  /** With the standing question's answer too, if the study has not asked it and it has one. */
  public Digest withStanding(
      OpenStudy study, Function<AskedQuestion, Optional<Answered>> known, Progress progress) {
    Stream<Answered> more =
        Questions.standing(study.engine().plugins()).stream()
            .filter(asked -> answers.stream().noneMatch(one -> one.id().equals(asked.getPlugin())))
            .map(
                asked ->
                    known.apply(asked).orElseGet(() -> Questions.attempt(study, asked, progress)))
            .filter(one -> !one.failed());
    return new Digest(Stream.concat(answers.stream(), more).toList(), sweeps, leftOut);
  }
}
