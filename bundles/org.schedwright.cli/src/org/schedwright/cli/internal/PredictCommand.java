package org.schedwright.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.analysis.internal.Accuracy;
import org.schedwright.analysis.internal.BoundedWaits;
import org.schedwright.analysis.internal.Rows;
import org.schedwright.analysis.internal.ScenarioResult;
import org.schedwright.export.internal.Json;
import org.schedwright.export.internal.TableFormat;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.InputFiles;
import org.schedwright.model.internal.result.Predictions;
import org.schedwright.model.internal.study.Scenario;
import org.schedwright.model.internal.study.Study;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.simulator.Predictor;
import org.schedwright.study.internal.LoadedLog;
import org.schedwright.study.internal.Parallel;
import org.schedwright.study.internal.RunSpec;
import org.schedwright.study.internal.ScenarioSettings;
import org.schedwright.study.internal.Studies;
import org.schedwright.traces.internal.LogSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Judges predictors on a log's own history. */
@Command(
    name = "predict",
    description =
        "Predict each job's run time from the jobs that had ended, and measure the error.")
final class PredictCommand extends Subcommand {
  @Spec private @Nullable CommandSpec spec;
  @Mixin private final LogOptions options = new LogOptions();
  @Mixin private final Overrides overrides = new Overrides();

  @Option(
      names = "--predictor",
      required = true,
      split = ",",
      paramLabel = "X",
      description = "Such as request, group-mean, last-two, cbr, regression or perfect.")
  private List<String> predictors = new ArrayList<>();

  @Option(
      names = "--wait-bound",
      description = "Also bound each job's wait from the recorded waits before it.")
  private boolean waitBound;

  @Option(
      names = "--jobs",
      paramLabel = "OUT.csv",
      description =
          "Write a row per job and predictor, as CSV, or as xlsx or JSON if the name says so.")
  private Optional<Path> jobs = Optional.empty();

  @Override
  void run() throws IOException {
    LogSource source = options.source(overrides.ofSource());
    List<String> ids = ids();
    jobs.ifPresent(new InputFiles(source.files())::spare);
    LoadedLog log = engine().log(source, terminal().progress("Reading"));
    terminal().warnOf(log.log());
    Study study = Studies.empty(source, log);
    Scenario scenario = Studies.addScenario(plugins(), study, "easy");
    List<ScenarioSettings> settings =
        ids.stream()
            .map(
                id -> {
                  Map<String, String> chosen = new HashMap<>(overrides.byPath);
                  chosen.put(ScenarioSettings.PREDICTOR, id);
                  return new ScenarioSettings(plugins(), scenario, chosen);
                })
            .toList();
    overrides.byPath.keySet().forEach(path -> ScenarioSettings.requirePath(path, settings));
    List<RunSpec> runs = settings.stream().map(one -> one.spec().run()).toList();
    Predictions[] all = new Predictions[ids.size()];
    Progress progress = terminal().progress("Predicting");
    Parallel.run(
        all.length,
        Parallel.cores(),
        i ->
            all[i] =
                engine()
                    .predictions(
                        runs.get(i).workload(),
                        runs.get(i).policy().orElseThrow().predictor(),
                        progress));
    JobTable workload = engine().workload(runs.get(0).workload(), progress);
    if (!workload.has(JobFields.START)) {
      terminal().warn("The log records no starts, so each job is taken to start at once.");
    }
    List<int[]> rows =
        Stream.of(all)
            .map(predictions -> Rows.where(Rows.all(workload.size()), predictions::has))
            .toList();
    jobs.ifPresent(
        file -> TableFormat.writeOrCsv(Accuracy.stacked(workload, List.of(all), rows), file));
    print(
        Accuracy.summary(ids, List.of(all), rows),
        waitBound ? Optional.of(bounds(study, progress)) : Optional.empty());
  }

  private List<String> ids() {
    try {
      return predictors.stream()
          .map(id -> plugins().get(Predictor.class, id.strip()).id())
          .toList();
    } catch (InputException e) {
      throw new ParameterException(given(spec).commandLine(), e.getMessage(), e);
    }
  }

  private BoundedWaits bounds(Study study, Progress progress) {
    ScenarioResult record =
        engine()
            .result(
                new ScenarioSettings(
                        plugins(),
                        Studies.addScenario(plugins(), study, ScenarioSettings.RECORDED),
                        overrides.byPath)
                    .spec(),
                progress);
    return BoundedWaits.of(
        record.attempts(), record.forecasts().waits(progress), record.index().started());
  }

  private void print(DataTable summary, Optional<BoundedWaits> bounds) throws IOException {
    if (!json) {
      terminal()
          .print(
              TextTable.of(summary) + bounds.map(waits -> "\n\n" + waits.statement()).orElse(""));
      return;
    }
    terminal()
        .json(
            out -> {
              out.writeFieldName("predictors");
              Json.rows(summary, out);
              if (bounds.isPresent()) {
                out.writeObjectFieldStart("waitBound");
                out.writeNumberField("jobs", bounds.get().rows().length);
                out.writeNumberField("target", bounds.get().given().target());
                out.writeNumberField("coverage", bounds.get().coverage());
                out.writeNumberField("medianBound", bounds.get().medianBound() / Durations.SECOND);
                out.writeEndObject();
              }
            });
  }
}
