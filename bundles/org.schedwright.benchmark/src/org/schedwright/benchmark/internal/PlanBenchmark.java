package org.schedwright.benchmark.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.schedwright.model.Progress;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Settings;
import org.schedwright.planning.internal.future.PastWeeks;
import org.schedwright.planning.internal.plan.Hindsight;
import org.schedwright.study.Answer;
import org.schedwright.study.Inquiry;
import org.schedwright.study.Question;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;
import org.schedwright.study.internal.api.OpenStudy;
import org.schedwright.study.internal.ask.Questions;

/**
 * Plans each quarter of the shared logs from the half year before it, and prints how often the band
 * held and how far its centre missed.
 */
public final class PlanBenchmark extends AbstractPlugin implements Question {
  private final List<Hindsight> tests = new ArrayList<>();

  private PlanBenchmark() {
    super("hindsight", "Hindsight", "Plans a log's last quarter.");
  }

  /** Arguments: the shared folder, and a scratch folder. */
  public static void main(String[] args) throws IOException {
    var benchmark = new PlanBenchmark();
    var schedwright = new Schedwright(new Schedwright().plugins().with(List.of(benchmark)));
    for (String name : QuartersBenchmark.LOGS) {
      var log =
          new QuartersBenchmark(Path.of(args[0], "traces", name + ".swf.gz"), Path.of(args[1]));
      int first = benchmark.tests.size();
      for (long cut : log.cuts()) {
        // Two days more, since the log must be three times as long as what is planned.
        Study study =
            schedwright.newStudy(
                log.write(
                    "cut-" + cut,
                    cut - 2 * QuartersBenchmark.QUARTER - 2 * 86_400,
                    cut + QuartersBenchmark.QUARTER + 2 * 86_400,
                    true));
        study.addScenario("easy");
        Questions.answer(OpenStudy.of(study), "", PluginConfig.of(benchmark.id()), Progress.NONE);
      }
      print(name, benchmark.tests.subList(first, benchmark.tests.size()));
    }
    print("All", benchmark.tests);
  }

  private static void print(String name, List<Hindsight> tests) {
    Function<ToDoubleFunction<Hindsight>, Double> miss =
        said ->
            Math.exp(
                tests.stream()
                    .mapToDouble(test -> Math.abs(Math.log(said.applyAsDouble(test) / test.came())))
                    .average()
                    .orElse(Double.NaN));
    System.out.printf(
        Locale.ROOT,
        "%-32s band held in %2d of %2d, typical span %4.1f; centre misses by %.2f, the last quarter by %.2f%n",
        name,
        tests.stream().filter(Hindsight::held).count(),
        tests.size(),
        StatUtils.percentile(
            tests.stream().mapToDouble(test -> test.said().high() / test.said().low()).toArray(),
            50),
        miss.apply(test -> test.said().after()),
        miss.apply(Hindsight::before));
  }

  @Override
  public boolean needsCalibration() {
    return false;
  }

  @Override
  public Optional<Map<String, String>> suggest(Inquiry inquiry) {
    return Optional.of(Map.of());
  }

  @Override
  public Answer answer(Inquiry inquiry, Settings inputs) {
    Hindsight.of(
            inquiry,
            new PastWeeks(inquiry.scenario().workload(inquiry.progress()), Long.MAX_VALUE),
            Integer.MAX_VALUE)
        .ifPresent(tests::add);
    return Answer.of("It is measured.", Answer.Lead.NOWHERE);
  }
}
