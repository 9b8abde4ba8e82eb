package org.schedwright.findings.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.Trust;
import org.schedwright.charts.Figures;
import org.schedwright.model.Words;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Calibration;
import org.schedwright.study.Change;
import org.schedwright.study.Effect;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Remedy;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.Wording;

/** Puts findings into words. */
record Verdicts(Inquiry inquiry) {
  private static final Metric VICTIMS_WAIT =
      new Metric(
          "victimsWait",
          "Their mean wait",
          Unit.DURATION,
          Metric.Better.LOWER,
          "Of the jobs that the finding is about.");

  private KeyFigure today(Metric metric) {
    return KeyFigure.of(
        metric, Comparison.of(FilteredResults.of(List.of(inquiry.today()), 0)).value(0, metric));
  }

  Answer none(String headline) {
    return Answer.of(headline, Answer.Lead.NOWHERE)
        .trusted(Judge.trustIn(inquiry.today()))
        .figure(today(Metrics.MEAN_WAIT))
        .figure(today(Metrics.UTILISATION));
  }

  private String nothingFound() {
    if (Judge.trustIn(inquiry.today()) != Trust.SIZE) {
      return "We found nothing to fix, but our model explains too little of the recorded waiting to call the site healthy.";
    }
    boolean waitsLong =
        today(Metrics.MEAN_WAIT).after() > 0.6 * today(Metrics.TIME_TO_FINISH).after();
    return waitsLong
        ? "No change of the rules that we tried clearly helps, yet jobs wait longer than they run. Ask what to buy."
        : "The site looks healthy: no change of its rules that we know of would clearly shorten waits.";
  }

  private Answer finding(TriedCure trial) {
    Effect all = trial.all();
    Ruling ruling = trial.victims().ruling(trial.metric());
    String outcome =
        trial.symptom().victims().map(who -> "for " + who.labels().get(0) + ", ").orElse("")
            + (ruling.doubt() == Ruling.Doubt.FEW_JOBS
                ? "the mean wait falls"
                : Wording.outcome(ruling));
    Answer answer =
        Answer.of(
                Wording.headline(
                    trial.cure().what() + ": " + outcome + ".", trial.cure().what() + "."),
                Answer.Lead.to("Comparison", all.change()))
            .trusted(ruling.trust().atMost(trial.isBorneOut() ? Trust.SIZE : Trust.DIRECTION))
            .action(trial.cure().what(), all.change())
            .and(trial.symptom().seen())
            .figure(
                trial.symptom().victims().isPresent()
                    ? ruling.figure().as(VICTIMS_WAIT)
                    : ruling.figure());
    answer =
        Stream.of(Metrics.MEAN_WAIT, Metrics.P95_WAIT, Metrics.UTILISATION, Metrics.DROPPED)
            .map(all::figure)
            .reduce(answer, Answer::figure, (one, other) -> other);
    return answer
        .and(
            Groups.kinds(all.results()).stream()
                .filter(kind -> !kind.equals(JobFields.USER))
                .findFirst()
                .map(
                    kind ->
                        Words.sentence(
                            Groups.of(all.results(), kind).winners(1, Metrics.MEAN_WAIT)))
                .orElse(""))
        .and(
            "It was chosen on the jobs before "
                + inquiry.today().jobs().clock().formatDay(trial.split())
                + ", where it saves "
                + Waiting.percent(trial.saved(trial.earlier()))
                + ". On the later ones it saves "
                + Waiting.percent(trial.saved(trial.later()))
                + (trial.isBorneOut()
                    ? "."
                    : ", which may be chance, so the gain depends on the weeks."))
        .and(
            isLearned(all.change())
                ? "This rule is learned from the log's waits, so check it against your configuration."
                : "");
  }

  private boolean isLearned(Change change) {
    return inquiry.scenario().value(SettingPaths.POLICY).equals(Optional.of(Calibration.MODEL))
        && !change.settings().keySet().stream()
            .allMatch(path -> inquiry.plain().value(path).equals(inquiry.scenario().value(path)));
  }

  /** The first sentence of what we saw is its headline. */
  private Answer remark(Remedy.Symptom symptom) {
    String[] sentences = symptom.seen().split("(?<=\\.) (?=\\p{Lu})", 2);
    return none(sentences[0]).trusted(Trust.SIZE).and(sentences.length > 1 ? sentences[1] : "");
  }

  Answer of(List<TriedCure> trials, List<Remedy.Symptom> remarks) {
    List<Answer.Finding> findings =
        Stream.concat(
                trials.stream()
                    .map(trial -> new Answer.Finding(trial.symptom().kind(), finding(trial))),
                remarks.stream()
                    .map(symptom -> new Answer.Finding(symptom.kind(), remark(symptom))))
            .toList();
    if (findings.isEmpty()) {
      return none(nothingFound());
    }
    Answer best = findings.get(0).answer();
    Answer answer =
        best.figures().stream()
            .reduce(
                Answer.of(best.headline(), best.lead()).trusted(best.trust()),
                Answer::figure,
                (one, other) -> other);
    for (Answer.Finding finding : findings) {
      answer = answer.finding(finding.kind(), finding.answer());
    }
    return trials.isEmpty()
        ? answer
        : answer.action(trials.get(0).cure().what(), trials.get(0).all().change());
  }

  /** With the findings tried together, and all that was tried. */
  Answer whole(Answer answer, List<TriedCure> found, List<TriedCure> tried) {
    Answer told =
        answer
            .caveat(
                inquiry.plain().policy().stream()
                        .flatMap(policy -> policy.steps().stream())
                        .anyMatch(step -> step.id().equals("slurm-settings"))
                    ? ""
                    : "No slurm.conf was given, so the findings rest on the rules that we could learn from the log.")
            .because(
                "We looked at "
                    + Words.list(
                        inquiry.plugins().all(Remedy.class).stream()
                            .filter(remedy -> !remedy.isForGrids())
                            .map(remedy -> Unit.inSentence(remedy.label()))
                            .toList())
                    + ". A finding must save a tenth of the mean wait or a fifth of the long waits, and hold on weeks that had no part in choosing it.");
    return tried.isEmpty() ? told : withRemedies(told, found, tried);
  }

  private Answer withRemedies(Answer answer, List<TriedCure> found, List<TriedCure> tried) {
    Answer told = answer;
    List<Effect> effects = new ArrayList<>(found.stream().map(TriedCure::all).toList());
    if (found.size() > 1) {
      Change both =
          found.stream()
              .map(trial -> trial.all().change())
              .reduce(Change.of("all together", Map.of()), Change::then);
      Effect together = inquiry.compare(List.of(both)).get(0);
      effects.add(together);
      told =
          told.and(
              "Gains do not add up. With all of these together, the "
                  + Wording.change(together.figure(Metrics.MEAN_WAIT))
                  + ".",
              Answer.Lead.to("Comparison", both));
      told =
          together.gain(Metrics.MEAN_WAIT) > effects.get(0).gain(Metrics.MEAN_WAIT)
                  && !together.dropsMore()
              ? told.action("Make all of these changes", both)
              : told;
    }
    int shown = effects.size();
    tried.stream()
        .filter(trial -> found.stream().noneMatch(one -> one.symptom().equals(trial.symptom())))
        .forEach(trial -> effects.add(trial.all()));
    DataTable table =
        Effect.table(
            "Mean wait under each remedy",
            "Remedy",
            effects,
            Metrics.MEAN_WAIT,
            Metrics.P95_WAIT,
            Metrics.UTILISATION);
    return told.because(
            found.isEmpty()
                ? ""
                : inquiry.grounds(
                    found.get(0).victims(), found.get(0).victims().ruling(found.get(0).metric())))
        .chart(
            "The mean wait as it is, and under each remedy.",
            () -> Figures.bars(shown == 0 ? table : table.head(shown + 1), "", Math.min(1, shown)))
        .table(table);
  }
}
