package org.schedwright.traces.table.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.SiteFormat;

/** Reads a table with a row per node, or per kind of node, into node groups. */
public final class NodeTable extends AbstractPlugin implements SiteFormat {
  static final String NODE_NAME =
      "sn|name|(node|host|machine|server)(name|id|list|type|group)?|hosts";

  public NodeTable() {
    super(
        "nodes",
        "table of nodes",
        "A table with a row per node: its name, cores, memory and GPUs.");
  }

  static boolean listsNodes(Mapping mapping) {
    return mapping.has(Role.CORES)
        && mapping.hasColumn(NODE_NAME + "|nodes")
        && Stream.of(Role.SUBMIT, Role.START, Role.END, Role.RUN).noneMatch(mapping::has)
        && (!mapping.has(Role.JOB) || mapping.heading(Role.JOB).key().matches("id|number"));
  }

  @Override
  public boolean recognises(List<String> lines) {
    return Table.of(lines).map(TableImporter::recognise).filter(NodeTable::listsNodes).isPresent();
  }

  @Override
  public Description read(List<LogFile> files, List<PartConfig> known) throws IOException {
    Map<NodeRows.Kind, Long> counts = new LinkedHashMap<>();
    List<String> notes = new ArrayList<>();
    for (LogFile file : files) {
      var rows = new NodeRows(file, Table.of(file.head()).orElseThrow());
      rows.count().forEach((kind, count) -> counts.merge(kind, count, Long::sum));
      notes.addAll(rows.notes());
    }
    List<PartConfig> parts =
        new ArrayList<>(known.stream().filter(part -> !part.kind().equals("nodes")).toList());
    Map<String, Integer> uses = new HashMap<>();
    counts.forEach(
        (kind, count) -> {
          int use = uses.merge(kind.name(), 1, Integer::sum);
          parts.add(new PartConfig(kind.name() + (use == 1 ? "" : "-" + use), kind.config(count)));
        });
    return new Description(parts, List.of(), notes);
  }

  @Override
  public boolean hasPolicies() {
    return false;
  }

  @Override
  public String write(List<PluginConfig> steps) {
    throw new InputException("A table of nodes cannot hold a policy.");
  }
}
