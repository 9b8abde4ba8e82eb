package org.schedwright.ui.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.commands.MCommand;
import org.eclipse.e4.ui.model.application.ui.MUIElement;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.model.application.ui.basic.MPartStack;
import org.eclipse.e4.ui.model.application.ui.menu.MHandledMenuItem;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ResultTable;
import org.schedwright.analysis.internal.ResultTables;
import org.schedwright.charts.Chart;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.ui.internal.charts.ChartPart;
import org.schedwright.ui.internal.parts.TablesPart;
import org.schedwright.ui.internal.session.Handlers;
import org.schedwright.ui.internal.session.Views;

/**
 * Adds a view, with its menu item, for each that charts and tables name and no fragment declares.
 */
record PluginViews(MApplication application, EModelService models, Plugins plugins) {
  private static final String PREFIX = "org.schedwright.ui.";

  static List<String> ofCharts(Plugins plugins) {
    return views(plugins.all(Chart.class).stream().map(Chart::place));
  }

  static List<String> ofTables(Plugins plugins) {
    return views(ResultTables.all(plugins).stream().map(ResultTable::place));
  }

  private static List<String> views(Stream<Place> places) {
    return places
        .filter(place -> !place.equals(Place.NOWHERE))
        .map(Place::view)
        .distinct()
        .toList();
  }

  void add(MUIElement layout) {
    List<String> charts = ofCharts(plugins);
    List<String> tables = ofTables(plugins);
    for (String label : charts) {
      add(layout, "stack.charts", "item.show.sweep", label, label, ChartPart.class)
          .filter(part -> tables.contains(label))
          .ifPresent(part -> part.getPersistedState().put("companion", label + " Table"));
    }
    tables.forEach(
        label ->
            add(
                layout,
                "stack.tables",
                "item.show.problems",
                label,
                charts.contains(label) ? label + " Table" : label,
                TablesPart.class));
  }

  private Optional<MPart> add(
      MUIElement layout, String stack, String nextItem, String label, String name, Class<?> type) {
    String id = Views.idOf(name);
    if (models.find(id, layout) != null) {
      return Optional.empty();
    }
    MPart part = models.createModelElement(MPart.class);
    part.setElementId(id);
    part.setLabel(label);
    part.setContributionURI("bundleclass://org.schedwright.ui/" + type.getName());
    ((MPartStack) models.find(PREFIX + stack, layout)).getChildren().add(part);
    MCommand command = models.createModelElement(MCommand.class);
    command.setElementId(Handlers.PREFIX + "show." + id.substring(Views.PREFIX.length()));
    command.setCommandName(name);
    application.getCommands().add(command);
    MHandledMenuItem item = models.createModelElement(MHandledMenuItem.class);
    item.setLabel(label);
    item.setCommand(command);
    MHandledMenuItem successor =
        models
            .findElements(
                application.getChildren().get(0).getMainMenu(),
                PREFIX + nextItem,
                MHandledMenuItem.class)
            .get(0);
    List<MUIElement> menu = successor.getParent().getChildren();
    menu.add(menu.indexOf(successor), item);
    return Optional.of(part);
  }
}
