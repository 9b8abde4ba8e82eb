package org.schedwright.ui.internal.parts;

import jakarta.inject.Inject;
import java.util.function.Function;
import org.eclipse.swt.widgets.Composite;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.analysis.internal.grid.GridTables;
import org.schedwright.model.table.DataTable;
import org.schedwright.ui.internal.session.Session;

/** A grid's sites, states and batches. */
public final class SitesPart extends TablesPart {
  @Inject
  public SitesPart(Composite parent, Session session) {
    super(
        parent,
        session,
        "sites",
        new Page("Sites", (scene, progress) -> ofLead(scene, GridTables::sites)),
        new Page(
            "Time per State", (scene, progress) -> new Content("", new GridTables(scene).states())),
        new Page("Batches", (scene, progress) -> ofLead(scene, GridTables::batches)));
  }

  private static Content ofLead(Scene scene, Function<GridTables, DataTable> table) {
    var tables = new GridTables(scene);
    return new Content("In " + scene.get(tables.lead()).name() + ".", table.apply(tables));
  }
}
