package org.schedwright.ui.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Pick;
import org.schedwright.charts.Chart;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Named;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.Scenario;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenScenario;
import org.schedwright.study.internal.sweep.SweepTemplates;
import org.schedwright.traces.Log;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Tasks;
import org.schedwright.ui.Workbench;
import org.schedwright.ui.internal.actions.Exports;
import org.schedwright.ui.internal.actions.StudyActions;
import org.schedwright.ui.internal.charts.ResultsChart;
import org.schedwright.ui.internal.session.Contributions;
import org.schedwright.ui.internal.session.Handlers;
import org.schedwright.ui.internal.session.Logs;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.ShownResults;
import org.schedwright.ui.internal.session.Simulations;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;
import org.schedwright.ui.internal.widgets.WhenVisible;

/** The window's services, behind the interface that features use. */
public record OpenWorkbench(IEclipseContext context) implements Workbench {
  private StudyDocument document() {
    return context.get(StudyDocument.class);
  }

  private Selection selection() {
    return context.get(Selection.class);
  }

  @Override
  public void edit(String label, Object gesture, Runnable change) {
    document().edit(label, gesture, change);
  }

  @Override
  public Tasks tasks() {
    return context.get(Tasks.class);
  }

  @Override
  public Plugins plugins() {
    return document().plugins();
  }

  @Override
  public Study study() {
    return document().open();
  }

  @Override
  public org.schedwright.model.study.Study model() {
    return document().study();
  }

  @Override
  public Study copy() {
    return document().copy();
  }

  @Override
  public Optional<Scenario> scenario() {
    return selection().scenario().map(model -> new OpenScenario(document().engine(), model));
  }

  @Override
  public Optional<JobTable> log() {
    return selection()
        .scenario()
        .flatMap(scenario -> context.get(Logs.class).log(scenario.getWorkload()))
        .map(Log::jobs);
  }

  @Override
  public List<String> problems() {
    return model().getScenarios().stream()
        .flatMap(scenario -> context.get(Simulations.class).problem(scenario).stream())
        .toList();
  }

  @Override
  public Optional<FilteredResults> results() {
    return context.get(ShownResults.class).current();
  }

  @Override
  public String whyNoResults() {
    ShownResults shown = context.get(ShownResults.class);
    return shown.isStale() ? "" : shown.whyEmpty();
  }

  @Override
  public OptionalLong job() {
    return selection().job().stream().mapToLong(Selection.ChosenJob::key).findFirst();
  }

  @Override
  public void deselectJob() {
    selection().chooseJob(Optional.empty());
  }

  @Override
  public Runnable follow(Control owner, Runnable refresh) {
    return new WhenVisible(owner, refresh)
        .on(context.get(ShownResults.class).changed, selection().jobChanged);
  }

  @Override
  public void add(String label, Function<Study, Scenario> maker) {
    context.get(StudyActions.class).add(label, () -> ((OpenScenario) maker.apply(study())).model());
  }

  @Override
  public void select(Named part) {
    selection().select(part);
  }

  @Override
  public void sweep(String title, String path, String values) {
    context
        .get(StudyActions.class)
        .ask(scenario -> new SweepTemplates.Template(title, Map.of(path, values), Map.of()));
  }

  @Override
  public void show(Pick jobs) {
    selection().setPick(Optional.of(jobs));
    context.get(Views.class).reveal(View.JOBS);
  }

  @Override
  public void reveal(String view) {
    context.get(Views.class).reveal(view);
  }

  @Override
  public void command(String name, BooleanSupplier enabled, Runnable action) {
    context.get(Handlers.class).bind(name, enabled, action);
  }

  @Override
  public <T> void run(String name, String failure, Function<Progress, T> work, Consumer<T> done) {
    var task = new LatestTask(tasks());
    document().closing.listen(task::cancel);
    task.run(name, work, done, cause -> context.get(Prompts.class).fail(failure, cause));
  }

  @Override
  public Control chart(Composite parent, Chart chart) {
    return context
        .get(Contributions.class)
        .create(ResultsChart.class, parent)
        .show(chart)
        .control();
  }

  @Override
  public void export(String name, Supplier<DataTable> table) {
    context.get(Exports.class).table(name, table);
  }
}
