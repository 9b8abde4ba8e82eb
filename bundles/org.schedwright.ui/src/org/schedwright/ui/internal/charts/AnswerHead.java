package org.schedwright.ui.internal.charts;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Trust;
import org.schedwright.study.Answer;
import org.schedwright.study.Wording;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.ui.Ui;

/** An answer's headline, trust, figures, findings and actions. */
final class AnswerHead {
  private static final int MOST_FIGURES = 5;

  private final Composite body;
  private final Consumer<Answer.Lead> follow;
  private Object shape = "";

  AnswerHead(Composite parent, Consumer<Answer.Lead> follow) {
    this.follow = follow;
    body = Ui.row(parent, 1, 8);
  }

  void show(Optional<Answered> answered, boolean stale) {
    Object wanted = List.of(answered, stale);
    if (!wanted.equals(shape)) {
      shape = wanted;
      Stream.of(body.getChildren()).forEach(Control::dispose);
      answered.ifPresent(one -> build(one.answer(), stale));
      Ui.show(body, answered.isPresent());
      body.requestLayout();
    }
  }

  private void build(Answer answer, boolean stale) {
    Color ink = stale ? Ui.FADED : Ui.INK;
    Composite top = Ui.row(body, 2, 0);
    Ui.named(Ui.paragraph(top, answer.headline(), ink), "answer.headline").setFont(Ui.bold());
    Ui.named(Ui.label(top, "● " + answer.trust().label()), "answer.trust")
        .setForeground(answer.trust() == Trust.NONE ? Ui.WORSE : Ui.BETTER);
    Composite figures = Ui.row(body, MOST_FIGURES, 0);
    for (KeyFigure figure : answer.figures().stream().limit(MOST_FIGURES).toList()) {
      Composite tile = Ui.row(figures, 1, 0);
      Ui.paragraph(tile, Metrics.longLabel(figure.metric()), Ui.MUTED);
      Ui.paragraph(tile, Wording.values(figure), ink).setFont(Ui.bold());
      Ui.paragraph(tile, Wording.range(figure), Ui.MUTED);
    }
    Ui.named(
        Ui.paragraph(
            body,
            answer.sentences().stream().map(Answer.Sentence::text).collect(Collectors.joining(" ")),
            ink),
        "answer.statement");
    Composite actions = Ui.row(body, 2, 0);
    for (Answer.Action action : answer.actions().stream().limit(stale ? 0 : 1).toList()) {
      Ui.named(
          Ui.button(
              actions,
              "Try It as a Scenario",
              () -> follow.accept(Answer.Lead.to("Comparison", action.change()))),
          "answer.try");
    }
  }
}
