package org.schedwright.grid.internal.platform;

import java.util.List;
import java.util.stream.Stream;
import org.schedwright.grid.internal.simulation.GridLayout;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.ResourceItem;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.JobFields;

/** The settings of a grid's parts. */
final class GridSettings {
  static final Setting<String> SIZED =
      Setting.choice("sized", "Sized by", List.of("peak", "work"))
          .help(
              "The most that each site ran at once, or its work at a target utilisation. A target above 0 chooses the second.");
  static final Setting<String> SITE_TABLE =
      Setting.text("table", "Table of sites", "")
          .naming(SiteSizes::disguised)
          .orFile()
          .help(
              "A CSV file with the columns site and cores. It comes before the log, and may add sites.");
  static final Setting<Double> UTILISATION =
      Setting.number("utilisation", "Target utilisation", 0, 0, 1000)
          .usually(0, 120)
          .unit("%")
          .help(
              "Each site gets so many cores that its own jobs by the log would use this much of them, and at least those of its widest job. At 0 a site gets the most that it ran at once or, sized by work, enough for 80%.");
  static final Setting<Integer> CORES =
      Setting.integer("cores", "Cores", 64, 1, 1_000_000_000)
          .usually(1, 1024)
          .help("Unless it has a platform of its own.");
  static final Setting<String> PLATFORM =
      Setting.text("platform", "Nodes as in platform", "")
          .help("The name of another platform of the study, with its nodes, outages and accounts.");
  static final Setting<String> POLICY =
      Setting.text("policy", "Own policy", "")
          .help(
              "The name of a policy of the study, or a preset. Empty takes the site steps of the scenario's.");
  static final Setting<Double> SPEED =
      Setting.number("speed", "Speed", 1, 0.01, 100)
          .usually(0.5, 2)
          .unit("×")
          .help("At 2, a job needs half its recorded run time.");
  static final Setting<Double> BANDWIDTH =
      Setting.number("bandwidth", "Bandwidth", 10, 0.001, 1e6)
          .usually(1, 100)
          .unit("MB/s")
          .help("For each sandbox and data set that it is sent.");
  static final Setting<Double> LOCAL =
      percent("local", "Local jobs", 0)
          .help(
              "Of the jobs that ran there by the log, so many bypass the broker. Where the log names no site, jobs are dealt out by size.");
  static final Setting<Long> SWALLOWS =
      Setting.duration("swallows", "Fails all jobs after", 0, 0, Durations.DAY)
          .usually(0, 10 * Durations.MINUTE)
          .help(
              "A faulty site fails every job so soon after its start, and so always looks free; 0 for a sound one.");
  static final Setting<String> DATASETS =
      Setting.text("datasets", "Data sets", "")
          .naming(
              Naming.listOf(
                  JobFields.GROUP,
                  JobFields.USER,
                  JobFields.EXECUTABLE,
                  JobFields.NAME,
                  JobFields.QUEUE))
          .help("Those that it holds, with commas between them.");

  static final Setting<String> ITEM =
      Setting.choice(
              "item",
              "Resource item",
              Stream.of(ResourceItem.values()).map(ResourceItem::id).toList())
          .help("What the local work uses.");
  static final Setting<String> PATTERN =
      Setting.choice("pattern", "Pattern", List.of("constant", "daily", "random", "table"))
          .help("Daily is highest at 14:00. Random is drawn each hour, from the scenario's seed.");
  static final Setting<Double> LEVEL =
      percent("level", "Mean load", 40).help("No item is ever more than 95% taken.");
  static final Setting<Double> SPREAD =
      percent("spread", "Sites differ by", 100)
          .help(
              "Each site's load is scaled up or down by up to this much, from the scenario's seed.");
  static final Setting<Double> NEED =
      percent("need", "Jobs need it for", 25)
          .help(
              "The mean part of a run that depends on the item, drawn for each job unless the log says.");
  static final Setting<String> SITES =
      Setting.text("sites", "At sites", "")
          .naming(Naming.listOf(JobFields.SITE))
          .help("Names, with commas between them. Empty is all.");
  static final Setting<String> TABLE =
      Setting.text("table", "Table", "")
          .naming(Naming.NONE)
          .help(
              "Times after the first submission, each with its load in %, as in 0=10, 8h=60, 18h=20.");
  static final Setting<Long> REPEAT =
      Setting.duration("repeat", "Table repeats after", Durations.DAY, 0, Durations.MAX)
          .usually(0, Durations.WEEK)
          .help("0 if it does not.");

  static final Setting<String> COLUMN =
      Setting.text("column", "Data set by", "group")
          .naming(Naming.NONE)
          .help("The column of the log that names each job's data set.");
  static final Setting<Double> SIZE =
      Setting.number("size", "Input per job", 5, 0, 1e6)
          .usually(0, 100)
          .unit("GB")
          .help(
              "A job that is sent to a site without its data set waits for this much to be copied.");
  static final Setting<Integer> REPLICAS =
      Setting.integer("replicas", "Replicas", 2, 1, GridLayout.MAX_SITES)
          .usually(1, 20)
          .help("For a data set that no site lists. They are placed from the scenario's seed.");

  private GridSettings() {}

  private static Setting<Double> percent(String key, String label, double byDefault) {
    return Setting.number(key, label, byDefault, 0, 100).unit("%");
  }
}
