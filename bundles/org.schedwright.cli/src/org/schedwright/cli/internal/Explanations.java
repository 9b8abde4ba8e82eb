package org.schedwright.cli.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.schedwright.analysis.Explainer;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.Grouping;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.analysis.internal.trust.Fidelity;
import org.schedwright.analysis.internal.waits.WaitCauses;
import org.schedwright.cli.Terminal;
import org.schedwright.cli.TextTable;
import org.schedwright.export.Json;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.result.WaitStory;
import org.schedwright.model.table.DataTable;
import picocli.CommandLine.Option;

/** What simulate can add to its comparison. */
final class Explanations {
  private static final int MOST_BLOCKERS = 20;

  /** Tables under a key of the JSON output, with a text above them. */
  record Section(String key, String scenario, String text, Map<String, DataTable> tables) {
    @Override
    public String toString() {
      return Stream.concat(
              Stream.of(text),
              tables.values().stream()
                  .filter(table -> table.size() > 0)
                  .map(table -> TextTable.of(table).toString()))
          .collect(Collectors.joining("\n\n"));
    }
  }

  @Option(names = "--causes", description = "Add each scenario's total wait by cause.")
  private boolean causes;

  @Option(
      names = "--why",
      paramLabel = "JOB",
      description = "Explain the wait of the job with this id, or of the \"longest\" waiting.")
  private Optional<String> why = Optional.empty();

  @Option(
      names = "--fidelity",
      description = "Add how near each scenario comes to the recorded waits.")
  private boolean fidelity;

  List<Section> of(FilteredResults results, Terminal terminal) {
    List<Section> sections = new ArrayList<>();
    Progress progress = terminal.progress("Explaining");
    if (causes) {
      sections.add(
          new Section(
              "causes",
              "",
              "Total wait by cause",
              Map.of("totals", WaitCauses.totals(results, false, progress))));
    }
    why.ifPresent(
        id ->
            IntStream.range(0, results.size())
                .filter(
                    scenario ->
                        results.size() == 1
                            || results
                                .get(scenario)
                                .schedule()
                                .attachment(Explainer.class)
                                .isPresent())
                .forEach(scenario -> sections.add(why(results, scenario, id, progress))));
    if (fidelity) {
      sections.add(
          new Section(
              "fidelity", "", "Against the record", Map.of("overall", Fidelity.overall(results))));
      for (Fidelity one : Fidelity.all(results)) {
        Map<String, DataTable> tables =
            new LinkedHashMap<>(Map.of("bySize", one.by(Grouping.bySize(results))));
        Fidelity.byQueue(results).ifPresent(queues -> tables.put("byQueue", one.by(queues)));
        sections.add(
            new Section("fidelity", results.get(one.scenario()).name(), one.statement(), tables));
      }
    }
    return sections;
  }

  private static Section why(FilteredResults results, int scenario, String id, Progress progress) {
    ScenarioResult result = results.get(scenario);
    int job =
        (id.equals("longest")
                ? WaitCauses.longest(results, scenario)
                : IntStream.range(0, result.jobs().size())
                    .filter(row -> result.jobs().id(row).equals(id))
                    .findFirst())
            .orElseThrow(() -> new InputException("There is no job \"" + id + "\"."));
    WaitStory story = Explainer.of(result).story(job, progress);
    Map<String, DataTable> tables =
        new LinkedHashMap<>(Map.of("causes", WaitCauses.parts(result, story)));
    tables.put(
        "inTheWay",
        WaitCauses.blockers(
            result,
            story,
            Arrays.stream(WaitCauses.blockers(result, story)).limit(MOST_BLOCKERS).toArray()));
    return new Section("why", result.name(), WaitCauses.summary(result, story), tables);
  }

  static void write(List<Section> sections, JsonGenerator json) throws IOException {
    for (String key : sections.stream().map(Section::key).distinct().toList()) {
      json.writeArrayFieldStart(key);
      for (Section section : sections.stream().filter(one -> one.key.equals(key)).toList()) {
        json.writeStartObject();
        if (!section.scenario.isEmpty()) {
          json.writeStringField("name", section.scenario);
          json.writeStringField("statement", section.text);
        }
        for (Map.Entry<String, DataTable> table : section.tables.entrySet()) {
          json.writeFieldName(table.getKey());
          Json.rows(table.getValue(), json);
        }
        json.writeEndObject();
      }
      json.writeEndArray();
    }
  }
}
