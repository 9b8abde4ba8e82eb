package org.schedwright.ui.internal.actions;

import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.NonNullByDefault;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.schedwright.charts.Lettering;
import org.schedwright.model.study.Scenario;
import org.schedwright.study.SettingValue;
import org.schedwright.study.internal.settings.ScenarioSettings;
import org.schedwright.ui.Ui;
import org.schedwright.ui.internal.session.Prompts;
import org.schedwright.ui.internal.session.Selection;
import org.schedwright.ui.internal.session.StudyDocument;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.session.Views;

/** Finds a setting by a few letters of its name. */
public final class SettingFinder {
  private final Prompts prompts;
  private final StudyDocument document;
  private final Selection selection;
  private final Views views;

  @Inject
  public SettingFinder(Prompts prompts, StudyDocument document, Selection selection, Views views) {
    this.prompts = prompts;
    this.document = document;
    this.selection = selection;
    this.views = views;
  }

  /** Puts the chosen one in the What-if view. */
  public void pin(Scenario scenario) {
    choose(scenario)
        .ifPresent(
            slot -> {
              document.edit(
                  "Pin " + slot.path(), () -> document.study().getPinned().add(slot.path()));
              selection.select(scenario);
              views.reveal(View.WHAT_IF);
              Ui.find(prompts.shell(), slot.path()).ifPresent(Control::setFocus);
            });
  }

  /** A value may be thousands of characters long, and X cannot allocate so wide a row. */
  private static String line(SettingValue slot) {
    return Lettering.shorten(
        slot.owner() + " › " + slot.setting().label() + ": " + slot.display(), 90);
  }

  /** Every word must occur. Those with all of them in sight come first, then the short ones. */
  private static List<SettingValue> matching(List<SettingValue> slots, String query) {
    List<String> words = List.of(query.toLowerCase(Locale.ROOT).strip().split("\\s+"));
    Predicate<String> hasAll =
        text -> words.stream().allMatch(text.toLowerCase(Locale.ROOT)::contains);
    return query.isBlank()
        ? slots
        : slots.stream()
            .filter(
                slot -> hasAll.test(line(slot) + " " + slot.path() + " " + slot.setting().help()))
            .sorted(
                Comparator.comparing((SettingValue slot) -> !hasAll.test(line(slot)))
                    .thenComparing(slot -> !hasAll.test(slot.path()))
                    .thenComparingInt(slot -> slot.setting().label().length()))
            .toList();
  }

  /** Empty if the user cancelled. */
  public Optional<SettingValue> choose(Scenario scenario) {
    var search =
        new Search(prompts.shell(), new ScenarioSettings(document.plugins(), scenario).slots());
    return search.open() == 0 ? search.chosen : Optional.empty();
  }

  /** A field, and the settings that match it. */
  private static final class Search extends MessageDialog {
    private final List<SettingValue> slots;
    private List<SettingValue> shown = List.of();
    private Optional<SettingValue> chosen = Optional.empty();

    Search(Shell parent, List<SettingValue> slots) {
      super(
          parent,
          "Find a Setting",
          null,
          "Type a few letters of its name, such as “gpu nodes”.",
          NONE,
          0,
          "OK",
          "Cancel");
      this.slots = slots;
    }

    @Override
    @NonNullByDefault({})
    protected Control createCustomArea(Composite parent) {
      Text field = Ui.named(new Text(parent, SWT.BORDER | SWT.SEARCH), "find.text");
      GridDataFactory.fillDefaults().grab(true, false).applyTo(field);
      var list = new org.eclipse.swt.widgets.List(parent, SWT.SINGLE | SWT.BORDER | SWT.V_SCROLL);
      GridDataFactory.fillDefaults().grab(true, true).hint(560, 280).applyTo(list);
      IntConsumer select =
          place -> {
            list.setSelection(place);
            chosen = shown.stream().skip(Math.max(0, place)).findFirst();
          };
      field.addListener(
          SWT.Modify,
          event -> {
            shown = matching(slots, field.getText());
            list.setItems(shown.stream().map(SettingFinder::line).toArray(String[]::new));
            select.accept(0);
          });
      field.addListener(
          SWT.KeyDown,
          event -> {
            int step = Map.of(SWT.ARROW_DOWN, 1, SWT.ARROW_UP, -1).getOrDefault(event.keyCode, 0);
            event.doit = step == 0;
            select.accept(Math.max(0, Math.min(shown.size() - 1, list.getSelectionIndex() + step)));
          });
      list.addListener(SWT.Selection, event -> select.accept(list.getSelectionIndex()));
      Stream.of(field, list)
          .forEach(control -> control.addListener(SWT.DefaultSelection, event -> buttonPressed(0)));
      field.notifyListeners(SWT.Modify, new Event());
      return field;
    }
  }
}
