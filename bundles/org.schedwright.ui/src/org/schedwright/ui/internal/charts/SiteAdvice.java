package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Judge;
import org.schedwright.analysis.Trust;
import org.schedwright.analysis.internal.trust.RecordGap;
import org.schedwright.analysis.internal.trust.SiteFacts;
import org.schedwright.model.InputException;
import org.schedwright.model.study.Named;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Calibration;
import org.schedwright.study.Question;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.api.Subject;
import org.schedwright.study.internal.ask.Answered;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.study.internal.edit.Platforms;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.SiteImports;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Learning;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Signal;
import org.schedwright.ui.internal.session.Standing;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.TileRow;
import org.schedwright.ui.internal.widgets.WhenVisible;
import org.schedwright.ui.internal.widgets.WorkBar;

/**
 * The lower part of the first page: how far to trust the model, what we have found, and what can be
 * asked.
 */
final class SiteAdvice {
  final Signal changed = new Signal();

  private record Facts(String trust, Optional<Trust> mark, List<Question> questions) {}

  private final Tasks tasks;
  private final StudyDocument document;
  private final ShownResults shownResults;
  private final Logs logs;
  private final Contributions contributions;
  private final Views views;
  private final SiteImports siteImports;
  private final Selection selection;
  private final Learning learning;
  private final Standing standing;
  private final AnswerCards cards;
  private final LatestTask task;
  private final Composite model;
  private final Composite findings;
  private final Composite questions;
  private Object asked = "";
  private List<Question> listed = List.of();

  @Inject
  SiteAdvice(
      Composite parent,
      Tasks tasks,
      StudyDocument document,
      ShownResults shownResults,
      Logs logs,
      Contributions contributions,
      Views views,
      SiteImports siteImports,
      Selection selection,
      Learning learning,
      Standing standing) {
    this.tasks = tasks;
    this.document = document;
    this.shownResults = shownResults;
    this.logs = logs;
    this.contributions = contributions;
    this.views = views;
    this.siteImports = siteImports;
    this.selection = selection;
    this.learning = learning;
    this.standing = standing;
    cards = contributions.create(AnswerCards.class, parent);
    task = new LatestTask(tasks);
    model = Ui.row(parent, 1, 0);
    new WorkBar(parent, tasks, "site.work")
        .control()
        .addListener(SWT.Show, event -> tasks.post(changed::fire));
    findings = Ui.row(parent, 1, 0);
    GridLayoutFactory.fillDefaults().spacing(0, 6).applyTo(findings);
    questions = Ui.row(parent, 1, 0);
    new WhenVisible(parent, this::refresh).on(shownResults.changed, learning.changed);
    new WhenVisible(parent, this::showFindings).on(standing.changed);
  }

  private void refresh() {
    Optional<String> subject = Subject.of(document.plugins(), document.study()).map(Named::getName);
    boolean learns = learning.isRunning();
    shownResults
        .current()
        .ifPresent(
            shown -> {
              Object wanted = List.of(shown.all(), subject, learns);
              if (!wanted.equals(asked)) {
                asked = wanted;
                OpenStudy copy = document.copy();
                task.<Facts>run(
                    "",
                    progress ->
                        facts(
                            FilteredResults.of(shown.all(), shown.baseline()),
                            subject.orElse(""),
                            learns,
                            () -> Questions.fitting(copy, progress)),
                    this::show,
                    failure ->
                        show(
                            new Facts(
                                InputException.explain(failure), Optional.empty(), List.of())));
              }
            });
  }

  private static Facts facts(
      FilteredResults whole, String subject, boolean learns, Supplier<List<Question>> fitting) {
    int site = whole.indexOf(subject);
    if (site < 0) {
      return new Facts(
          "Questions appear once a simulated scenario has a result.", Optional.empty(), List.of());
    }
    if (learns) {
      return new Facts(
          "We are learning the site's rules from its recorded waits. You can ask meanwhile.",
          Optional.empty(),
          fitting.get());
    }
    return new Facts(
        SiteFacts.trust(whole, subject),
        RecordGap.of(whole.get(site))
            .map(
                gap ->
                    Judge.hasEnoughJobs(whole, site) ? Judge.trustIn(whole.get(site)) : Trust.NONE),
        fitting.get());
  }

  private static void rebuild(Composite section, String heading) {
    Stream.of(section.getChildren()).forEach(Control::dispose);
    if (!heading.isEmpty()) {
      Label label = Ui.paragraph(section, heading, Ui.INK);
      label.setFont(Ui.large(1.2));
      ((GridData) label.getLayoutData()).verticalIndent = 8;
    }
  }

  private void show(Facts facts) {
    if (model.isDisposed()) {
      return;
    }
    rebuild(model, "");
    Composite line = Ui.row(model, 2, 0);
    Ui.named(Ui.paragraph(line, facts.trust, Ui.INK), "site.trust");
    facts.mark.ifPresent(trust -> AnswerCards.mark(line, trust));
    Composite links = Ui.flow(model, 18);
    offers(facts.mark.isPresent())
        .forEach((label, action) -> Ui.named(Ui.link(links, label, action), "site." + label));
    if (!facts.questions.equals(listed)) {
      listed = facts.questions;
      listQuestions();
    }
    changed.fire();
  }

  private Map<String, Runnable> offers(boolean hasRecord) {
    Map<String, Runnable> offers = new LinkedHashMap<>();
    document.study().getPlatforms().stream()
        .filter(platform -> platform.isGuessed() && !platform.getName().equals(Calibration.MODEL))
        .filter(
            platform ->
                Platforms.machine(platform).parts().stream()
                    .allMatch(part -> part.kind().equals("prices")))
        .limit(1)
        .forEach(
            platform ->
                offers.put(
                    "The Size of " + Unit.count(platform.getCores(), "Core") + " Is a Guess",
                    () -> {
                      selection.select(platform);
                      views.reveal(View.EDITOR);
                    }));
    if (hasRecord) {
      offers.put("Compare with the Record", () -> views.reveal("Fidelity"));
    }
    offers.putAll(contributions.commands("offeredFirst"));
    long remarks =
        document.study().getWorkloads().stream()
            .flatMap(workload -> logs.log(workload).stream())
            .mapToLong(log -> log.problems().size())
            .sum();
    if (remarks > 0) {
      offers.put(Unit.count(remarks, "Remark") + " on the Log", () -> views.reveal("Problems"));
    }
    List<String> lines = siteImports.notModelled();
    if (!lines.isEmpty()) {
      offers.put(
          "What Is Not Modelled",
          () -> cards.prompts().report("Not Modelled", "In the site's configuration:", lines));
    }
    return offers;
  }

  private void listQuestions() {
    rebuild(questions, listed.isEmpty() ? "" : "What would you like to know?");
    Composite grid = Ui.row(questions, 1, 0);
    GridLayoutFactory.fillDefaults()
        .numColumns(3)
        .equalWidth(true)
        .spacing(8, 8)
        .margins(0, 4)
        .applyTo(grid);
    listed.stream()
        .collect(Collectors.groupingBy(Question::topic, TreeMap::new, Collectors.toList()))
        .forEach(
            (topic, own) -> {
              Composite card = TileRow.card(grid);
              Ui.heading(card, topic.label());
              for (Question question : own) {
                Link link =
                    Ui.named(
                        Ui.link(card, question.label(), () -> cards.questions().ask(question)),
                        "site." + question.label());
                GridDataFactory.fillDefaults()
                    .grab(true, false)
                    .hint(60, SWT.DEFAULT)
                    .indent(0, 6)
                    .applyTo(link);
                Ui.paragraph(card, question.help(), Ui.MUTED);
              }
            });
  }

  private void showFindings() {
    Optional<Answered> found = standing.latest();
    rebuild(findings, found.isEmpty() ? "" : "What we found");
    found.ifPresent(
        answered -> {
          if (answered.answer().findings().isEmpty()) {
            Ui.named(
                Ui.paragraph(TileRow.card(findings), answered.answer().headline(), Ui.INK),
                "site.found");
          }
          if (answered.failed()) {
            return;
          }
          cards.findings(findings, answered, false);
          Question question = document.plugins().get(Question.class, answered.id());
          Ui.named(
              Ui.link(
                  findings,
                  standing.isCurrent()
                      ? "See the evidence"
                      : "The site has changed since. Look again",
                  () -> tasks.post(() -> cards.questions().ask(question))),
              "site.evidence");
        });
    changed.fire();
  }
}
