package org.schedwright.study;

import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Ruling;
import org.schedwright.analysis.Verdict;

/**
 * The words with which a question recommends the best of what it tried. The judge decides whether
 * it may.
 *
 * @param verb such as "Buy"
 * @param object such as "2 gpu nodes for 140,000"
 * @param briefly the object, where the headline has no room for all of it
 * @param otherwise the headline if it does not clearly help
 */
public record Advice(String verb, String object, String briefly, String otherwise) {
  /** With the headline and the trust, and with the action if the ruling bears it out. */
  public Answer on(Change change, Ruling ruling, Answer.Lead lead) {
    boolean promising =
        ruling.verdict() == Verdict.BETTER
            || ruling.doubt() == Ruling.Doubt.FEW_JOBS && Judge.looksBetter(ruling.figure());
    Answer answer = Answer.of(headline(ruling, promising), lead).trusted(ruling.trust());
    if (ruling.helps()) {
      return answer.action(verb + " " + object, change);
    }
    return promising ? answer.trial("Try " + object, change) : answer;
  }

  private String headline(Ruling ruling, boolean promising) {
    if (ruling.helps()) {
      String outcome = ": " + Wording.outcome(ruling) + ".";
      return Wording.headline(
          verb + " " + object + outcome,
          verb + " " + briefly + outcome,
          verb + " " + briefly + ".");
    }
    if (ruling.doubt() == Ruling.Doubt.FEW_JOBS) {
      String few = "Too few jobs to tell";
      return promising
          ? Wording.headline(few + ", though the best for these is " + object + ".", few + ".")
          : few + ".";
    }
    return promising
        ? Wording.headline(briefly, ruling)
        : Wording.headline(otherwise, "Nothing that we tried clearly helps.");
  }
}
