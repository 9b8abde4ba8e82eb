package org.schedwright.ui.internal.charts;

import jakarta.inject.Inject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.internal.trust.SiteFacts;
import org.schedwright.model.InputException;
import org.schedwright.model.study.Named;
import org.schedwright.model.table.Unit;
import org.schedwright.study.Question;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.api.Subject;
import org.schedwright.study.internal.ask.Questions;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.ScrollingForm;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.actions.QuestionActions;
import org.schedwright.ui.internal.actions.SiteImports;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Learning;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** The first page: what the site is like, how well it is replayed, and the questions that fit. */
final class SitePage {
  private record Facts(String site, String trust, List<Question> questions) {}

  private final StudyDocument document;
  private final ShownResults shownResults;
  private final Logs logs;
  private final QuestionActions questions;
  private final Contributions contributions;
  private final Views views;
  private final SiteImports siteImports;
  private final Prompts prompts;
  private final Simulations simulations;
  private final Learning learning;
  private final LatestTask task;
  private final Composite page;
  private final ScrollingForm form;

  @Inject
  SitePage(
      Composite parent,
      Tasks tasks,
      StudyDocument document,
      ShownResults shownResults,
      Logs logs,
      QuestionActions questions,
      Contributions contributions,
      Views views,
      SiteImports siteImports,
      Prompts prompts,
      Simulations simulations,
      Learning learning) {
    this.learning = learning;
    this.simulations = simulations;
    this.siteImports = siteImports;
    this.prompts = prompts;
    this.document = document;
    this.shownResults = shownResults;
    this.logs = logs;
    this.questions = questions;
    this.contributions = contributions;
    this.views = views;
    task = new LatestTask(tasks);
    page = Ui.column(parent);
    form = new ScrollingForm(page);
    new WhenVisible(form.body(), this::refresh).on(shownResults.changed, learning.changed);
  }

  Composite control() {
    return page;
  }

  private void refresh() {
    task.cancel();
    Optional<String> subject = Subject.of(document.plugins(), document.study()).map(Named::getName);
    if (shownResults.latest().isEmpty()) {
      say(shownResults.whyEmpty());
    }
    OpenStudy copy = document.copy();
    boolean coming = !simulations.running().isEmpty();
    boolean learns = learning.progress().isPresent();
    shownResults
        .current()
        .ifPresent(
            shown ->
                task.<Facts>run(
                    "",
                    progress -> {
                      FilteredResults whole = FilteredResults.of(shown.all(), shown.baseline());
                      if (coming && whole.indexOf(subject.orElse("")) < 0) {
                        return new Facts(SiteFacts.describe(whole), "Simulating…", List.of());
                      }
                      return new Facts(
                          SiteFacts.describe(whole),
                          learns
                              ? "Learning the site from its recorded waits…"
                              : SiteFacts.trust(whole, subject.orElse("")),
                          subject
                              .filter(name -> whole.indexOf(name) >= 0)
                              .map(name -> Questions.fitting(copy, progress))
                              .orElse(List.of()));
                    },
                    this::show,
                    failure -> say(InputException.explain(failure))));
  }

  private void say(String text) {
    if (!page.isDisposed()) {
      form.show(text, body -> Ui.paragraph(body, text, Ui.MUTED));
    }
  }

  private void show(Facts facts) {
    if (page.isDisposed()) {
      return;
    }
    long remarks =
        document.study().getWorkloads().stream()
            .flatMap(workload -> logs.log(workload).stream())
            .mapToLong(log -> log.problems().size())
            .sum();
    form.show(
        List.of(facts, remarks),
        body -> {
          heading(body, "The site");
          Ui.named(Ui.paragraph(body, facts.site, Ui.INK), "site.facts");
          heading(body, "How well we replay it");
          Ui.named(Ui.paragraph(body, facts.trust, Ui.INK), "site.trust");
          Map<String, Runnable> offers =
              new LinkedHashMap<>(
                  Map.of("Compare with the Record", () -> views.reveal("Fidelity")));
          offers.putAll(contributions.commands("offeredFirst"));
          if (remarks > 0) {
            offers.put(
                Unit.count(remarks, "Remark") + " on the Log", () -> views.reveal("Problems"));
          }
          List<String> lines = siteImports.notModelled();
          if (!lines.isEmpty()) {
            offers.put(
                "What Is Not Modelled",
                () -> prompts.report("Not Modelled", "In the site's configuration:", lines));
          }
          Composite row = Ui.row(body, offers.size(), 0);
          ((GridLayout) row.getLayout()).horizontalSpacing = 24;
          offers.forEach((label, action) -> link(row, label, action));
          heading(body, "What would you like to know?");
          Composite grid = Ui.row(body, 2, 0);
          GridLayoutFactory.fillDefaults().numColumns(2).spacing(48, 6).applyTo(grid);
          facts.questions.forEach(
              question ->
                  link(grid, question.label(), () -> questions.ask(question))
                      .setToolTipText(Ui.literal(question.help())));
          if (facts.questions.isEmpty()) {
            Ui.paragraph(body, "They appear once a simulated scenario has a result.", Ui.MUTED);
          }
        });
  }

  private static void heading(Composite body, String text) {
    ((GridData) Ui.heading(body, text).getLayoutData()).verticalIndent = 8;
  }

  private static Link link(Composite parent, String label, Runnable action) {
    Link link = Ui.named(new Link(parent, SWT.NONE), "site." + label);
    link.setText("<a>" + QuestionPage.literal(label) + "</a>");
    link.addListener(SWT.Selection, event -> event.display.asyncExec(action));
    return link;
  }
}
