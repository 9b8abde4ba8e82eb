package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.Trust;
import org.schedwright.study.Answer;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Tile;
import org.schedwright.study.internal.edit.ChangeText;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.QuestionActions;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.widgets.TileRow;

/** The pieces of an answer that its own page and the first page both show. */
record AnswerCards(QuestionActions questions, Prompts prompts) {
  private static final int MOST_TILES = 5;
  private static final Map<Trust, Integer> COLOURS =
      Map.of(Trust.SIZE, 0x00795A, Trust.DIRECTION, 0x946200, Trust.NONE, 0xB84A00);

  @Inject
  AnswerCards {}

  static Label mark(Composite parent, Trust trust) {
    Label mark =
        Ui.label(
            parent,
            Map.of(Trust.SIZE, "● ", Trust.DIRECTION, "◐ ").getOrDefault(trust, "○ ")
                + trust.label());
    mark.setForeground(Ui.colour(COLOURS.getOrDefault(trust, 0)));
    mark.setToolTipText(
        "“Size” means that the figures hold within their ranges. “Direction” means that only the way of the change is sure.");
    return mark;
  }

  /** The first few. That no job is dropped needs no tile where others want the room. */
  static void tiles(Composite parent, List<KeyFigure> figures, Color ink) {
    List<KeyFigure> shown =
        figures.stream()
            .filter(
                figure ->
                    figures.size() <= MOST_TILES
                        || !figure.metric().equals(Metrics.DROPPED)
                        || figure.after() != figure.before())
            .limit(MOST_TILES)
            .toList();
    var row = new TileRow(parent, shown.stream().map(Tile::of).toList());
    shown.forEach(figure -> row.add(Tile.of(figure), figure.metric(), ink));
  }

  /** A sentence, with a link to what lies behind it. */
  void sentence(Composite parent, Answered answered, Answer.Sentence sentence) {
    var link = new Link(parent, SWT.NONE);
    link.setText(
        "• "
            + Ui.literal(sentence.text()).replace('<', '‹')
            + (sentence.lead().view().isEmpty() ? "" : " <a>Show</a>"));
    link.setForeground(Ui.INK);
    link.addListener(
        SWT.Selection,
        event -> event.display.asyncExec(() -> questions.follow(answered, sentence.lead())));
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(link);
  }

  /** What can be done with an action, by label. */
  Map<String, Runnable> uses(Answered answered, Answer.Action action) {
    Map<String, Runnable> uses =
        new LinkedHashMap<>(
            Map.of(
                "Try It as a Scenario",
                () -> questions.follow(answered, Answer.Lead.to("Comparison", action.change()))));
    var text = new ChangeText(action.commands());
    if (text.hasCommands() || text.hasLines()) {
      uses.put(
          "Copy Slurm's Commands",
          () -> {
            Ui.copy(text.hasCommands() ? text.script() : text.configuration());
            prompts.tell(
                "Copied "
                    + (text.hasCommands() ? "the commands" : "the lines for slurm.conf")
                    + ". Their comments say how to undo the change.");
          });
    }
    return uses;
  }

  /** A card for each. In brief, it has the headline and what we saw. */
  void findings(Composite parent, Answered answered, boolean inFull) {
    for (Answer.Finding finding : answered.answer().findings()) {
      Answer own = finding.answer();
      Composite card = TileRow.card(parent);
      Composite top = Ui.row(card, 2, 0);
      Ui.named(
          Ui.heading(top, own.headline()),
          "finding." + answered.answer().findings().indexOf(finding));
      mark(top, own.trust());
      own.sentences().stream()
          .limit(inFull ? Long.MAX_VALUE : 1)
          .forEach(sentence -> Ui.paragraph(card, sentence.text(), Ui.INK));
      Composite links = Ui.flow(card, 18);
      own.figures().stream()
          .limit(inFull ? 2 : 1)
          .map(Tile::of)
          .forEach(
              tile -> Ui.label(links, tile.label() + " " + tile.value()).setForeground(Ui.MUTED));
      own.actions().stream()
          .limit(1)
          .forEach(
              action -> uses(answered, action).forEach((label, use) -> Ui.link(links, label, use)));
    }
  }
}
