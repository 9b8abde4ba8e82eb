package org.schedwright.analysis.internal.groups;

import java.util.List;
import org.schedwright.analysis.Analysis;
import org.schedwright.analysis.Groups;
import org.schedwright.analysis.Place;
import org.schedwright.analysis.ResultTable;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;

/** The tables of groups, for the export. */
public final class GroupTables extends AbstractPlugin implements Analysis {
  public GroupTables() {
    super("groups", "Groups", "Every metric by account, user, partition, QOS and GPU type.");
  }

  @Override
  public List<ResultTable> tables() {
    return Groups.KINDS.stream()
        .map(
            kind ->
                ResultTable.of(
                        Place.NOWHERE,
                        (results, progress) -> {
                          if (!Groups.kinds(results).contains(kind)) {
                            throw new InputException(
                                "This log does not tell its jobs apart by " + kind.id() + ".");
                          }
                          return new ResultTable.Content("", Groups.of(results, kind).all());
                        })
                    .exportedAs("by " + kind.label()))
        .toList();
  }
}
