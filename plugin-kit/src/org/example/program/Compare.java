package org.example.program;

import java.nio.file.Path;
import java.util.List;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.Measurements;
import org.schedwright.analysis.ScenarioResult;
import org.schedwright.model.Durations;
import org.schedwright.model.Progress;
import org.schedwright.study.Scenario;
import org.schedwright.study.Schedwright;
import org.schedwright.study.Study;

/** Asks what a quarter more cores would do. Arguments: a log, and the study to write. */
public final class Compare {
  private Compare() {}

  public static void main(String[] args) {
    Study study = new Schedwright().newStudy(Path.of(args[0]));
    Scenario today = study.addScenario("easy");
    int cores = study.log(Progress.NONE).cores();
    Scenario larger = today.copy("larger").set("platform.cores", Integer.toString(cores * 5 / 4));
    for (Scenario scenario : List.of(today, larger)) {
      ScenarioResult result = scenario.run();
      double firstWait = JobColumns.of(result.index()).column("wait").number(0);
      System.out.println(
          scenario.name()
              + ": mean wait "
              + Durations.format(Measurements.of(result).get("meanWait"))
              + ", first job "
              + Durations.format(firstWait));
    }
    study.save(Path.of(args[1]));
  }
}
