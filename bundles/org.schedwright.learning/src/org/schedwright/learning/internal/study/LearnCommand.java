package org.schedwright.learning.internal.study;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.schedwright.analysis.Comparison;
import org.schedwright.analysis.Metrics;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.cli.Command;
import org.schedwright.cli.LogOptions;
import org.schedwright.cli.Overrides;
import org.schedwright.cli.SiteOptions;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.cli.TextTable;
import org.schedwright.export.Json;
import org.schedwright.learning.internal.search.Fit;
import org.schedwright.model.LogClock;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.TableOf;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.traces.LogSource;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Learns a site, and writes the study. */
public final class LearnCommand extends Subcommand {
  /** Its entry in the list of commands. */
  public static final class Entry extends AbstractPlugin implements Command {
    public Entry() {
      super(
          "learn",
          "learn",
          "Find the rules that shaped a log's waits, and write a study that follows them.");
    }

    @Override
    public int listPosition() {
      return 20;
    }

    @Override
    public Subcommand create() {
      return new LearnCommand();
    }
  }

  @Mixin private final LogOptions options = new LogOptions();
  @Mixin private final Overrides overrides = new Overrides();
  @Mixin private final SiteOptions site = new SiteOptions();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "STUDY",
      description = "The .study file to write.")
  private Path out = Path.of("");

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    LogSource source = options.source(overrides.onlyOfSource());
    options.spare(out);
    Study study = site.open(schedwright, source, terminal);
    SiteOptions.spare(study, out);
    new LearnedSite(
            schedwright.plugins(),
            study,
            !site.hasCores() && study.log(Progress.NONE).coresGuessed(),
            terminal.progress("Learning"))
        .writeTo(study);
    terminal.tellKept(out, study.saveAs(out));
    List<PartConfig> found = RulePart.in(study.scenario(LearnedSite.LEARNED).parts());

    List<ScenarioResult> results = study.scenarios().parallelStream().map(Scenario::run).toList();
    DataTable fits =
        new TableOf<>(results)
            .text(Comparison.SCENARIO, ScenarioResult::name)
            .number(Metrics.MEAN_WAIT.field(), result -> Fit.of(result.schedule()).meanWait())
            .number(
                LearningAnalysis.WEEKLY_ERROR.field(),
                result -> Fit.of(result.schedule()).weeklyError())
            .number(
                LearningAnalysis.CARRIED.field(),
                result -> LearningAnalysis.carried(result.schedule(), result.index().started()))
            .build("Fits", LogClock.UNDATED);
    String trust = LearningAnalysis.fit(results.get(results.size() - 1));
    if (wantsJson()) {
      terminal.json(
          json -> {
            writeRules(found, json);
            json.writeFieldName("fits");
            Json.rows(fits, json);
            json.writeStringField("statement", trust);
            for (DataTable test :
                FitPart.in(results.get(0).schedule()).flatMap(FitPart::test).stream().toList()) {
              json.writeFieldName("lastQuarter");
              Json.rows(test, json);
            }
          });
    } else {
      found.forEach(
          part ->
              terminal.print(
                  "%6.3f  %s".formatted(part.read(RulePart.GAIN), part.read(RulePart.STATEMENT))));
      terminal.print(
          (found.isEmpty()
                  ? "No rule helps."
                  : "Each rule's figure is how much higher the weekly error is without it.")
              + "\n\n"
              + TextTable.of(fits)
              + "\n\n"
              + trust
              + "\nWrote "
              + out
              + ".");
    }
  }

  private static void writeRules(List<PartConfig> rules, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("rules");
    for (PartConfig rule : rules) {
      json.writeStartObject();
      json.writeStringField(RulePart.KIND.key(), rule.read(RulePart.KIND));
      json.writeStringField(RulePart.STATEMENT.key(), rule.read(RulePart.STATEMENT));
      json.writeNumberField(RulePart.GAIN.key(), rule.read(RulePart.GAIN));
      json.writeBooleanField(RulePart.GUESS.key(), rule.read(RulePart.GUESS));
      json.writeEndObject();
    }
    json.writeEndArray();
  }
}
