package org.schedwright.traces.table.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.schedwright.model.InputException;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.SiteFormat;
import org.schedwright.traces.TableLayout;
import org.schedwright.traces.Values;

/** Reads a table with a row per node into node groups. */
public final class NodeTable extends AbstractPlugin implements SiteFormat {
  private static final String NODE_NAME = "sn|(node|host|machine|server)(name|id)?";
  private static final String GPU_MODEL = "(gpu)?(model|type)";

  private record Kind(long cores, long mebibytes, long gpus, String gpuType) {
    String name() {
      return cores
          + "c"
          + (mebibytes == 0 ? "" : "-" + Math.round(mebibytes / 1024.0) + "g")
          + (gpus == 0 ? "" : "-" + gpus + "x" + StringUtils.defaultIfEmpty(gpuType, "gpu"));
    }

    PluginConfig config(long count) {
      PluginConfig config =
          PluginConfig.of("nodes")
              .with("count", "" + count)
              .with("cores", "" + cores)
              .with("memory", "" + mebibytes)
              .with("gpus", "" + gpus);
      return gpuType.isEmpty() ? config : config.with("gpuType", gpuType);
    }
  }

  public NodeTable() {
    super(
        "nodes",
        "table of nodes",
        "A table with a row per node: its name, cores, memory and GPUs.");
  }

  static boolean listsNodes(Mapping mapping) {
    return mapping.has(Role.CORES)
        && mapping.hasColumn(NODE_NAME)
        && Stream.of(Role.JOB, Role.SUBMIT, Role.START, Role.END, Role.RUN).noneMatch(mapping::has);
  }

  @Override
  public boolean recognises(List<String> lines) {
    return Table.of(lines).map(TableImporter::recognise).filter(NodeTable::listsNodes).isPresent();
  }

  @Override
  public Description read(List<LogFile> files, List<PartConfig> known) throws IOException {
    Map<Kind, Long> counts = new LinkedHashMap<>();
    List<String> notes = new ArrayList<>();
    for (LogFile file : files) {
      Table table = Table.of(file.head()).orElseThrow();
      Mapping mapping = TableImporter.recognise(table);
      List<String> keys = table.names().stream().map(TableLayout::key).toList();
      int model =
          IntStream.range(0, keys.size())
              .filter(column -> keys.get(column).matches(GPU_MODEL))
              .findFirst()
              .orElse(-1);
      table.read(
          file,
          (names, row, line) -> {
            ToLongFunction<Role> amount =
                role -> amount(mapping, role, row, file.name() + ", line " + line);
            long gpus = amount.applyAsLong(Role.GPUS);
            counts.merge(
                new Kind(
                    amount.applyAsLong(Role.CORES),
                    amount.applyAsLong(Role.MEMORY) / Values.MIB,
                    gpus,
                    gpus == 0 || model < 0 ? "" : row[model]),
                1L,
                Long::sum);
          });
      Arrays.stream(mapping.extras())
          .filter(column -> !keys.get(column).matches(NODE_NAME + "|" + GPU_MODEL))
          .forEach(column -> notes.add("The column " + table.names().get(column)));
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

  /** In whole cores, bytes or GPUs. A node must have cores. */
  private static long amount(Mapping mapping, Role role, String[] row, String place) {
    String text = mapping.cell(role, row);
    long amount =
        mapping
            .heading(role)
            .unit(role)
            .orElse(role.measure.usual())
            .apply(
                unit -> role == Role.MEMORY ? Values.size(text, unit) : Values.number(text, unit));
    if (role == Role.CORES ? amount <= 0 : amount < 0 && amount != Values.MISSING) {
      throw new InputException(
          place
              + ": \""
              + text
              + "\" is no amount for "
              + mapping.name(role)
              + ". Write plain numbers, with a decimal point.");
    }
    return Math.max(0, amount);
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
