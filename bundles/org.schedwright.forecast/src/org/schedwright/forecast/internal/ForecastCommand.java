package org.schedwright.forecast.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.schedwright.cli.Command;
import org.schedwright.cli.Overrides;
import org.schedwright.cli.ReadOptions;
import org.schedwright.cli.SiteOptions;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.cli.TextTable;
import org.schedwright.export.Json;
import org.schedwright.export.Texts;
import org.schedwright.forecast.internal.errors.Backtest;
import org.schedwright.forecast.internal.errors.ErrorCorrection;
import org.schedwright.forecast.internal.errors.Forecaster;
import org.schedwright.forecast.internal.futures.Estimators;
import org.schedwright.forecast.internal.futures.ForecastSite;
import org.schedwright.forecast.internal.listing.ListingText;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Aliases;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.DataTable;
import org.schedwright.model.table.JobFields;
import org.schedwright.study.Answer;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Says when the waiting jobs will start. */
public final class ForecastCommand extends Subcommand {
  /** Its entry in the list of commands. */
  public static final class Entry extends AbstractPlugin implements Command {
    public Entry() {
      super(
          "forecast",
          "forecast",
          "Say when each waiting job should start, with an 80% interval, and why not sooner.");
    }

    @Override
    public int listPosition() {
      return 30;
    }

    @Override
    public Subcommand create() {
      return new ForecastCommand();
    }
  }

  @Parameters(
      arity = "1..*",
      paramLabel = "LOG|STUDY",
      description = "A log with running and waiting jobs, a collected folder, or a study.")
  private List<Path> files = new ArrayList<>();

  @Mixin private final ReadOptions reading = new ReadOptions();
  @Mixin private final SiteOptions site = new SiteOptions();
  @Mixin private final Overrides overrides = new Overrides();

  @Option(
      names = "--queue",
      paramLabel = "FILE",
      description = "The output of squeue, as text or JSON.")
  private Optional<Path> queue = Optional.empty();

  @Option(
      names = "--now",
      paramLabel = "TIME",
      description =
          "A date, or a time after the first submission. By default the log's last event. Nothing later is looked at.")
  private String now = "";

  @Option(
      names = "--job",
      paramLabel = "ID",
      description = "Show only this job, or this array's tasks.")
  private Optional<String> job = Optional.empty();

  @Option(
      names = "--futures",
      paramLabel = "N",
      description = "How many futures to replay. By default 100.")
  private String futures = WhenItStarts.FUTURES.defaultText();

  @Option(
      names = "--stop",
      paramLabel = "TIME",
      description = "Close the machine from this date, or from so long after now.")
  private Optional<String> stop = Optional.empty();

  @Option(
      names = "--stop-length",
      paramLabel = "TIME",
      description = "For this long. By default 8h.")
  private String stopLength = WhenItStarts.LENGTH.defaultText();

  @Option(
      names = "--new",
      split = ",",
      paramLabel = "KEY=VALUE",
      description =
          "Ask about a job that is not yet sent, by its cores, gpus, limit, partition and user.")
  private Map<String, String> unsent = new HashMap<>();

  @Option(
      names = "--backtest",
      description = "Forecast at many past moments, and compare with what happened.")
  private boolean backtest;

  @Option(names = "--moments", paramLabel = "N", description = "How many those are. By default 60.")
  private int moments = 60;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write a page to publish. It names nobody.")
  private Optional<Path> page = Optional.empty();

  @Option(names = "--names", description = "Show each job's user on that page.")
  private boolean named;

  @Option(
      names = "--anonymise",
      description = "Disguise every name, in all that is printed or written.")
  private boolean anonymise;

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    checkUsage();
    int count = WhenItStarts.FUTURES.parse(futures);
    if (anonymise) {
      site.keepNamesOut();
    }
    Study study =
        site.openWithScenarios(schedwright, reading.source(files, overrides.ofSource()), terminal);
    overrides.byPath().forEach(study.site()::set);
    String listing =
        queue
            .map(Path::toString)
            .orElse(now.isEmpty() && !backtest ? Situation.listingOf(study) : "");
    page.ifPresent(
        file ->
            SiteOptions.spare(
                study, file, listing.isEmpty() ? List.of() : List.of(Path.of(listing))));
    Progress progress = terminal.progress("Forecasting");
    Situation situation = situation(schedwright.plugins(), study, listing, progress);
    situation.remarks().forEach(terminal::warn);
    if (backtest) {
      print(
          new Forecaster(situation.model()).backtest(moments, situation.now(), progress),
          situation,
          terminal);
      return;
    }
    if (!unsent.isEmpty()) {
      print(
          Shapes.answer(withStop(situation), new Settings(new Shapes(), unsent), progress),
          terminal);
    }
    if (unsent.isEmpty() || page.isPresent()) {
      forecast(situation, count, terminal);
    }
  }

  /** An option that would have no effect is an error. */
  private void checkUsage() {
    if (moments < 1 || moments > 10_000) {
      throw misuse("--moments must be from 1 to 10,000.");
    }
    Map<String, List<String>> excluded =
        Map.of(
            "--backtest", List.of("--new", "--job", "--stop", "--html"), "--new", List.of("--job"));
    CommandLine.ParseResult given = spec().commandLine().getParseResult();
    excluded.forEach(
        (option, others) ->
            others.stream()
                .filter(other -> given.hasMatchedOption(option) && given.hasMatchedOption(other))
                .forEach(
                    other -> {
                      throw misuse(other + " does not go with " + option + ".");
                    }));
    Map.of("--stop-length", "--stop", "--names", "--html", "--moments", "--backtest")
        .forEach(
            (option, needed) -> {
              if (given.hasMatchedOption(option) && !given.hasMatchedOption(needed)) {
                throw misuse(option + " needs " + needed + ".");
              }
            });
  }

  /** Disguised, the options that name something are turned into its aliases. */
  private Situation situation(Plugins plugins, Study study, String listing, Progress progress) {
    if (!anonymise) {
      return Situation.of(plugins, study, study.site(), now, listing, progress);
    }
    Study.Disguised disguised = study.disguised(progress);
    Aliases aliases = disguised.aliases();
    job = job.map(id -> aliases.of(JobFields.ID, id));
    unsent = aliases.settings(new PluginConfig(new Shapes().id(), unsent)).settings();
    String queued = listing.isEmpty() ? "" : ListingText.disguised(listing, aliases);
    return Situation.of(
        plugins, disguised.study(), disguised.study().site(), now, queued, progress);
  }

  private Situation withStop(Situation situation) {
    return stop.map(from -> situation.withStop(from, WhenItStarts.LENGTH.parse(stopLength)))
        .orElse(situation);
  }

  private void forecast(Situation situation, int count, Terminal terminal) throws IOException {
    Progress progress = terminal.progress("Forecasting");
    ForecastSite closed = withStop(situation).model();
    ErrorCorrection correction = situation.correction(progress);
    var plain = new Forecast(situation.model(), situation.now(), count, correction, progress);
    Forecast forecast =
        stop.isEmpty() ? plain : new Forecast(closed, situation.now(), count, correction, progress);
    String statement =
        forecast.summary()
            + (forecast == plain ? "" : " " + forecast.against(plain))
            + " "
            + forecast.trust();
    DataTable table = forecast.table(job.map(forecast::find).orElse(forecast.entries()));
    page.ifPresent(file -> Texts.write(QueuePage.of(forecast, named), file));
    if (!unsent.isEmpty()) {
      return;
    }
    if (!wantsJson()) {
      terminal.print((table.size() == 0 ? "" : TextTable.of(table) + "\n\n") + statement);
      return;
    }
    terminal.json(
        json -> {
          json.writeStringField("now", forecast.date(0));
          json.writeStringField("statement", statement);
          json.writeFieldName("jobs");
          Json.rows(table, json);
          json.writeNumberField("running", forecast.moment.running.length);
          json.writeNumberField(
              "drainedIn", Math.round(forecast.drained().median() / Durations.SECOND));
          Json.strings("notes", situation.remarks(), json);
          write(forecast.backtest(), json);
        });
  }

  private static void write(Backtest result, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart("backtest");
    json.writeNumberField("moments", result.moments());
    json.writeNumberField("jobs", result.trials().size());
    if (!result.trials().isEmpty()) {
      json.writeNumberField(Backtest.ERROR.id(), result.error() / Durations.SECOND);
      json.writeNumberField(Backtest.BY_REQUESTS.id(), result.errorByRequests() / Durations.SECOND);
      json.writeNumberField(Backtest.COVERAGE.id(), result.coverage());
    }
    json.writeEndObject();
  }

  private void print(Backtest result, Situation situation, Terminal terminal) throws IOException {
    DataTable table =
        result.table(
            situation.model().past(),
            Estimators.bounds(situation.model().plugins(), situation.model().past()));
    if (!wantsJson()) {
      terminal.print(TextTable.of(table) + "\n\n" + result.statement());
      return;
    }
    terminal.json(
        json -> {
          json.writeStringField("statement", result.statement());
          write(result, json);
          json.writeFieldName("byWait");
          Json.rows(table, json);
        });
  }

  private void print(Answer answer, Terminal terminal) throws IOException {
    if (!wantsJson()) {
      terminal.print(TextTable.of(answer.tables().get(0)) + "\n\n" + answer.statement());
      return;
    }
    terminal.json(
        json -> {
          json.writeStringField("statement", answer.statement());
          json.writeFieldName("shapes");
          Json.rows(answer.tables().get(0), json);
        });
  }
}
