package org.schedwright.tests;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.internal.IndexedSchedule;
import org.schedwright.analysis.internal.Metrics;
import org.schedwright.analysis.internal.Scene;
import org.schedwright.model.Progress;
import org.schedwright.model.internal.result.Fate;
import org.schedwright.model.internal.result.Schedule;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.internal.GridSimulator;
import org.schedwright.simulator.internal.Observer;
import org.schedwright.simulator.internal.Simulator;
import org.schedwright.study.internal.contract.Assignment;
import org.schedwright.study.internal.contract.Clause;
import org.schedwright.study.internal.contract.ContractSpec;
import org.schedwright.study.internal.platform.GridSpec;
import org.schedwright.study.internal.platform.MachineSpec;

/** A few jobs on a machine under a policy, all written as short texts. Times are seconds. */
final class Trial {
  private JobTable jobs;
  private int cores;
  private final List<PartConfig> parts = new ArrayList<>();
  private PolicyConfig policy = Fixtures.preset("fcfs");
  private long seed = 1;
  private List<ContractSpec> contracts = List.of();

  Trial(int cores, List<Fixtures.Job> jobs) {
    this.cores = cores;
    this.jobs = Fixtures.table(jobs);
  }

  static Trial of(int cores, Fixtures.Job... jobs) {
    return new Trial(cores, List.of(jobs));
  }

  /** From "id; key=value; key=value". */
  static PluginConfig config(String text) {
    String[] words = text.split("; ");
    return new PluginConfig(
        words[0],
        Stream.of(words)
            .skip(1)
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
  }

  Trial with(Field field, String... values) {
    jobs = jobs.with(TextColumn.of(field, List.of(values)));
    return this;
  }

  /** -1 is missing. */
  Trial with(Field field, long... values) {
    jobs =
        jobs.with(
            LongColumn.of(
                field, values.length, row -> values[row] < 0 ? LongColumn.MISSING : values[row]));
    return this;
  }

  Trial part(String name, String text) {
    parts.add(new PartConfig(name, config(text)));
    cores = MachineSpec.size(parts, cores);
    return this;
  }

  Trial steps(String... steps) {
    policy = new PolicyConfig(Stream.of(steps).map(Trial::config).toList(), PolicyConfig.REQUEST);
    return this;
  }

  Trial preset(String id) {
    policy = Fixtures.preset(id);
    return this;
  }

  Trial predictor(String text) {
    policy = new PolicyConfig(policy.steps(), config(text));
    return this;
  }

  /** Each class is "name; key=value | objective; key=value | …". The contract is named "c". */
  static ContractSpec contractSpec(String terms, String... classes) {
    return new ContractSpec(
        "c",
        config(terms),
        Stream.of(classes)
            .map(
                text -> {
                  List<PluginConfig> clauses =
                      Stream.of(text.split(" \\| ")).map(Trial::config).toList();
                  return new ContractSpec.ClassSpec(
                      clauses.get(0).id(),
                      clauses.get(0),
                      clauses.stream()
                          .skip(1)
                          .map(
                              one ->
                                  Clause.objective(one.id())
                                      .orElseThrow()
                                      .read(one.id(), one.settings()))
                          .toList());
                })
            .toList());
  }

  Trial contract(String terms, String... classes) {
    contracts = List.of(contractSpec(terms, classes));
    return this;
  }

  /** Every metric, by its id. */
  Map<String, Double> figures() {
    Scene scene = Scene.of(List.of(Fixtures.result("trial", run())), 0);
    Map<Metric, Double> all = Metrics.of(scene, 0);
    all.putAll(contracts.isEmpty() ? Map.of() : scene.audit(0).details());
    return all.keySet().stream().collect(Collectors.toMap(Metric::id, all::get));
  }

  Trial seed(long chosen) {
    seed = chosen;
    return this;
  }

  Machine machine() {
    return new MachineSpec(cores, parts).on(jobs);
  }

  private GridSimulator grid(Plugin... more) {
    var machine = new MachineSpec(cores, parts);
    GridSpec named =
        GridSpec.of(
            machine,
            name -> {
              throw new AssertionError(name);
            },
            name -> Fixtures.preset(name).steps());
    return new GridSimulator(
        Fixtures.PLUGINS.with(List.of(more)),
        Assignment.of(Fixtures.PLUGINS, contracts, jobs, seed),
        jobs,
        named.on(machine, jobs),
        policy,
        seed);
  }

  private boolean isGrid() {
    return new MachineSpec(cores, parts).isGrid()
        || policy.steps().stream().anyMatch(step -> step.id().matches("wms|queue"));
  }

  /** Each job's last site. */
  List<String> sites() {
    return Fixtures.texts((TextColumn) new IndexedSchedule(run()).table().column("matchedSite"))
        .subList(0, jobs.size());
  }

  Schedule run(Plugin... more) {
    if (isGrid()) {
      return grid(more).run(Progress.NONE);
    }
    return new Simulator(
            Fixtures.PLUGINS.with(List.of(more)),
            Assignment.of(Fixtures.PLUGINS, contracts, jobs, seed))
        .run(jobs, machine(), policy, seed, Progress.NONE);
  }

  <O extends Observer> O observe(O observer) {
    if (isGrid()) {
      grid().observe(observer, Progress.NONE);
    } else {
      new Simulator(Fixtures.PLUGINS)
          .observe(jobs, machine(), policy, seed, observer, Progress.NONE);
    }
    return observer;
  }

  /** Of each job's last attempt, then of the earlier ones; -1 for none. */
  long[] starts() {
    return Fixtures.seconds(run().attempts().start());
  }

  long[] ends() {
    return Fixtures.seconds(run().attempts().end());
  }

  List<String> reasons() {
    return Stream.of(run().attempts().fate()).map(Fate::reason).toList();
  }
}
