package org.schedwright.ui.internal.session;

import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.internal.trust.Repeats;
import org.schedwright.model.Entries;
import org.schedwright.model.InputException;
import org.schedwright.model.Parallel;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.study.Study;
import org.schedwright.study.internal.engine.Engine;
import org.schedwright.study.internal.sweep.RepeatPlan;
import org.schedwright.study.internal.sweep.Variation;
import org.schedwright.ui.LatestTask;
import org.schedwright.ui.Menus;
import org.schedwright.ui.Tasks;

/** Repeats the comparison in the background, while the study asks for that. */
public final class Repeating {
  public final Signal changed = new Signal();

  private final StudyDocument document;
  private final Simulations simulations;
  private final LatestTask task;
  private Object inputs = "";
  private Optional<Repeats> result = Optional.empty();
  private String status = "";

  @Inject
  public Repeating(Tasks tasks, StudyDocument document, Simulations simulations) {
    this.document = document;
    this.simulations = simulations;
    task = new LatestTask(tasks);
    simulations.changed.listen(this::follow);
  }

  /** Never one from before the latest edit. */
  public Optional<Repeats> result() {
    return result;
  }

  /** They are of the whole log, so they do not go with a part of it. */
  public Optional<Repeats> resultFor(FilteredResults results) {
    return result.filter(whole -> results.describeFocus().isEmpty());
  }

  /** What the repeats are, or why there are none. Nothing if none were asked for. */
  public String status(Optional<FilteredResults> shown) {
    return result.isPresent() && shown.flatMap(this::resultFor).isEmpty()
        ? "The intervals and verdicts are of the whole log. Clear the filter and the time window to see them."
        : status;
  }

  /** It waits for the scenarios themselves. */
  private void follow() {
    Study study = document.study();
    try {
      Variation variation = Variation.of(Entries.toMap(study.getRepeats()));
      if (variation.count() == 1 || !simulations.running().isEmpty()) {
        restart("", variation.count() == 1 ? "" : "Repeating…");
        return;
      }
      Optional<RepeatPlan> plan = RepeatPlan.of(document.plugins(), study, variation, Map.of());
      Engine engine = document.engine();
      if (!inputs.equals(List.of(plan, engine))) {
        restart(List.of(plan, engine), plan.isPresent() ? "Repeating…" : "");
        plan.ifPresent(
            found ->
                task.<Repeats>run(
                    "Repeating the comparison",
                    progress -> found.run(engine, Parallel.cores(), progress),
                    done -> publish(Optional.of(done), done.note()),
                    this::fail));
      }
    } catch (InputException e) {
      restart("", "");
      fail(e);
    }
  }

  private void fail(Throwable failure) {
    publish(
        Optional.empty(),
        failure instanceof CancellationException
            ? "The repeats were cancelled."
            : "No repeats. " + InputException.explain(failure));
  }

  private void restart(Object now, String text) {
    task.cancel();
    inputs = now;
    publish(Optional.empty(), text);
  }

  private void publish(Optional<Repeats> done, String text) {
    result = done;
    status = text;
    changed.fire();
  }

  public void fillMenu(Menu menu) {
    Map<String, String> texts = Entries.toMap(document.study().getRepeats());
    Stream.of("1", "10", "30", "100")
        .forEach(
            count ->
                choice(
                    menu,
                    count.equals("1") ? "One Run" : count + " Repeats",
                    Variation.COUNT,
                    count,
                    texts));
    Menus.separator(menu);
    List<String> ways =
        List.of("With Shaken Submit Times", "With Resampled Weeks", "With New Seeds");
    IntStream.range(0, ways.size())
        .forEach(
            way ->
                choice(menu, ways.get(way), Variation.BY, Variation.BY.choices().get(way), texts));
  }

  private void choice(
      Menu menu, String label, Setting<?> setting, String value, Map<String, String> texts) {
    var item = new MenuItem(menu, SWT.CHECK);
    item.setText(label);
    item.setSelection(texts.getOrDefault(setting.key(), setting.defaultText()).equals(value));
    item.addListener(
        SWT.Selection,
        event ->
            document.edit(
                "Change the repeats",
                () -> Entries.put(document.study().getRepeats(), setting.key(), value)));
  }
}
