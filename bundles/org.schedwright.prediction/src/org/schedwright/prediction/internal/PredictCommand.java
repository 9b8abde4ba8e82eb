package org.schedwright.prediction.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.cli.Command;
import org.schedwright.cli.LogOptions;
import org.schedwright.cli.Overrides;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.cli.TextTable;
import org.schedwright.export.Json;
import org.schedwright.export.TableFormat;
import org.schedwright.model.Durations;
import org.schedwright.model.InputException;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.Rows;
import org.schedwright.prediction.internal.accuracy.Accuracy;
import org.schedwright.prediction.internal.accuracy.BoundedWaits;
import org.schedwright.prediction.internal.accuracy.Forecasts;
import org.schedwright.prediction.internal.accuracy.Hindcast;
import org.schedwright.prediction.internal.accuracy.Predictions;
import org.schedwright.simulator.Predictor;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.traces.LogSource;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Judges predictors on a log's own history. */
public final class PredictCommand extends Subcommand {
  /** Its entry in the list of commands. */
  public static final class Entry extends AbstractPlugin implements Command {
    public Entry() {
      super(
          "predict",
          "predict",
          "Predict each job's run time from the jobs that had ended, and measure the error.");
    }

    @Override
    public int listPosition() {
      return 10;
    }

    @Override
    public Subcommand create() {
      return new PredictCommand();
    }
  }

  private static final String PREDICTOR = "policy.predictor";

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
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    LogSource source = options.source(overrides.ofSource());
    List<String> ids = ids(schedwright.plugins());
    jobs.ifPresent(options::spare);
    Study study = schedwright.newStudy(source, terminal.progress("Reading"));
    terminal.warnOf(study.log(Progress.NONE));
    List<Scenario> scenarios =
        ids.stream().map(id -> study.addScenario("easy").set(PREDICTOR, id)).toList();
    Optional<Scenario> record =
        waitBound ? Optional.of(study.addScenario("recorded")) : Optional.empty();
    Map<String, String> values = new LinkedHashMap<>(overrides.byPath());
    values.remove(PREDICTOR);
    study.set(values);
    Progress progress = terminal.progress("Predicting");
    JobTable workload = scenarios.get(0).workload(progress);
    List<Predictions> all =
        scenarios.parallelStream()
            .map(
                scenario ->
                    new Hindcast(schedwright.plugins(), workload, progress)
                        .predict(scenario.policy().orElseThrow().predictor()))
            .toList();
    if (!workload.has(JobFields.START)) {
      terminal.warn("The log records no starts, so each job is taken to start at once.");
    }
    List<int[]> rows =
        all.stream()
            .map(predictions -> Rows.where(Rows.all(workload.size()), predictions::has))
            .toList();
    jobs.ifPresent(file -> TableFormat.writeOrCsv(Accuracy.stacked(workload, all, rows), file));
    print(
        Accuracy.summary(ids, all, rows),
        record
            .map(scenario -> scenario.run(progress))
            .map(
                result ->
                    BoundedWaits.of(
                        result.attempts(),
                        Forecasts.waits(result, progress),
                        result.index().started())),
        terminal);
  }

  private List<String> ids(Plugins plugins) {
    try {
      return predictors.stream().map(id -> plugins.get(Predictor.class, id.strip()).id()).toList();
    } catch (InputException e) {
      throw misuse(String.valueOf(e.getMessage()));
    }
  }

  private void print(DataTable summary, Optional<BoundedWaits> bounds, Terminal terminal)
      throws IOException {
    if (!wantsJson()) {
      terminal.print(
          TextTable.of(summary) + bounds.map(waits -> "\n\n" + waits.statement()).orElse(""));
      return;
    }
    terminal.json(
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
