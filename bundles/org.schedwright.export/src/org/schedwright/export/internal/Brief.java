package org.schedwright.export.internal;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.KeyFigure;
import org.schedwright.analysis.internal.time.Trends;
import org.schedwright.analysis.internal.trust.SiteFacts;
import org.schedwright.charts.Chart;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Style;
import org.schedwright.charts.Viewport;
import org.schedwright.charts.internal.standard.StandardCharts;
import org.schedwright.model.Span;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Answer;
import org.schedwright.study.Question;
import org.schedwright.study.Wording;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Tile;

/**
 * One page for a director: a period's figures against those of the one before, two charts, and what
 * to do. It names no user.
 */
record Brief(FilteredResults site, ReportChoices choices, List<Answered> answers) {
  private static final int MOST_ADVICE = 5;

  void addTo(Document page) {
    List<Span> periods = choices.periods(Trends.covered(site), site.clock());
    List<KeyFigure> figures = Trends.between(site, periods.get(0), periods.get(1));
    boolean compared = figures.stream().anyMatch(figure -> !Double.isNaN(figure.before()));
    page.headline(headline(figures));
    page.remark(
        SiteFacts.describe(site, periods.get(1))
            + (compared
                ? " The figures are set against "
                    + SiteFacts.days(periods.get(0), site.clock())
                    + "."
                : " The log does not cover the period before."));
    page.tiles(figures.stream().map(Tile::against).toList());
    FilteredResults shown =
        site.within(compared ? periods.get(0).union(periods.get(1)) : periods.get(1));
    page.banners(
        Stream.of(
                Map.entry(StandardCharts.WAITS, "How long jobs waited."),
                Map.entry(StandardCharts.USE, "How full the machine was."))
            .flatMap(
                chart ->
                    StudyExport.attempt(() -> draw(chart.getKey(), shown, periods.get(1)))
                        .map(
                            figure ->
                                new Answer.Exhibit(
                                    chart.getValue() + (compared ? " The period is shaded." : ""),
                                    () -> figure))
                        .stream())
            .toList());
    page.heading(2, "What to do");
    List<String> advice = advice();
    if (advice.isEmpty()) {
      page.paragraph("No question has been answered for this site yet.");
    } else {
      page.bullets(advice);
    }
  }

  private static String headline(List<KeyFigure> figures) {
    KeyFigure use = figures.get(0);
    KeyFigure wait = figures.get(1);
    if (Double.isNaN(use.after() + wait.after())) {
      return "No job ran in this period.";
    }
    String now = Wording.about(wait.after(), Unit.DURATION);
    String before = Wording.about(wait.before(), Unit.DURATION);
    String trend =
        Double.isNaN(wait.before())
            ? ""
            : now.equals(before)
                ? ", as before"
                : (wait.after() < wait.before() ? ", down from " : ", up from ") + before;
    return "The machine was "
        + Wording.about(use.after(), Unit.FRACTION)
        + " full, and jobs waited "
        + now
        + " on average"
        + trend
        + ".";
  }

  private static Figure draw(String chart, FilteredResults shown, Span period) {
    Figure figure =
        shown
            .plugins()
            .get(Chart.class, chart)
            .draw(
                new Viewport(
                    shown, Document.BANNER_WIDTH, Document.BANNER_HEIGHT, OptionalLong.empty()));
    if (!period.equals(shown.window())) {
      Style.shade(figure, period);
    }
    return figure;
  }

  /** The headlines that lead to an action come first. */
  private List<String> advice() {
    return answers.stream()
        .filter(
            one ->
                !one.failed()
                    && site.plugins().get(Question.class, one.id()).topic() != Question.Topic.JOBS)
        .flatMap(
            one ->
                one.answer().findings().isEmpty()
                    ? Stream.of(one.answer())
                    : one.answer().findings().stream().map(Answer.Finding::answer))
        .filter(answer -> !namesUser(answer.headline()))
        .sorted(Comparator.comparing(answer -> answer.actions().isEmpty()))
        .limit(MOST_ADVICE)
        .map(Brief::advice)
        .toList();
  }

  /** The first caveat of an answer that spends money is about its prices. */
  private static String advice(Answer answer) {
    boolean spends =
        !answer.actions().isEmpty()
            && answer.figures().stream()
                .anyMatch(figure -> figure.metric().field().unit() == Unit.MONEY);
    return answer.headline()
        + switch (answer.trust()) {
          case SIZE -> "";
          case DIRECTION -> " (Any amount is only a rough estimate.)";
          case NONE -> " (We are not sure of this.)";
        }
        + answer.caveats().stream()
            .filter(caveat -> spends)
            .findFirst()
            .map(caveat -> " " + caveat)
            .orElse("");
  }

  /**
   * It goes by the log's names, so that no question can forget to say so. A number is a name only
   * after "user".
   */
  private boolean namesUser(String text) {
    return site.get(0).jobs().texts(JobFields.USER).names().stream()
        .filter(text::contains)
        .anyMatch(
            name ->
                Pattern.compile(
                        "(?<![\\p{L}\\p{N}])"
                            + Pattern.quote(Groups.spoken(JobFields.USER, name))
                            + "(?![\\p{L}\\p{N}])")
                    .matcher(text)
                    .find());
  }
}
