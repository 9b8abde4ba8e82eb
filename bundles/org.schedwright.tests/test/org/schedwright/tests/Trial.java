package org.schedwright.tests;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.JobColumns;
import org.schedwright.analysis.Measurements;
import org.schedwright.grid.internal.platform.GridPart;
import org.schedwright.grid.internal.platform.GridSpec;
import org.schedwright.grid.internal.simulation.GridHistory;
import org.schedwright.model.Progress;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.Metric;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.result.Fate;
import org.schedwright.model.result.Schedule;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobTable;
import org.schedwright.model.table.LongColumn;
import org.schedwright.model.table.TextColumn;
import org.schedwright.simulator.PolicyConfig;
import org.schedwright.simulator.Simulation;
import org.schedwright.simulator.Simulator;
import org.schedwright.simulator.internal.ObservedRuns;
import org.schedwright.simulator.internal.site.Observer;
import org.schedwright.sla.internal.audit.Audit;
import org.schedwright.sla.internal.contract.Agreements;
import org.schedwright.sla.internal.contract.Clause;
import org.schedwright.sla.internal.contract.ContractSpec;
import org.schedwright.sla.internal.contract.ContractsInForce;
import org.schedwright.study.internal.platform.MachineSpec;

/** A few jobs on a machine under a policy, all written as short texts. Times are seconds. */
public final class Trial {
  private JobTable jobs;
  private int cores;
  private final List<PartConfig> parts = new ArrayList<>();
  private PolicyConfig policy = Fixtures.preset("fcfs");
  private long seed = 1;
  private List<ContractSpec> contracts = List.of();

  public Trial(int cores, List<Fixtures.Job> jobs) {
    this.cores = cores;
    this.jobs = Fixtures.table(jobs);
  }

  public static Trial of(int cores, Fixtures.Job... jobs) {
    return new Trial(cores, List.of(jobs));
  }

  /** From "id; key=value; key=value". */
  public static PluginConfig config(String text) {
    String[] words = text.split("; ");
    return new PluginConfig(
        words[0],
        Stream.of(words)
            .skip(1)
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
  }

  public Trial with(Field field, String... values) {
    jobs = jobs.with(TextColumn.of(field, List.of(values)));
    return this;
  }

  /** -1 is missing. */
  public Trial with(Field field, long... values) {
    jobs =
        jobs.with(
            LongColumn.of(
                field, values.length, row -> values[row] < 0 ? LongColumn.MISSING : values[row]));
    return this;
  }

  public Trial part(String name, String text) {
    parts.add(new PartConfig(name, config(text)));
    cores = MachineSpec.size(parts, cores);
    return this;
  }

  public Trial steps(String... steps) {
    policy = new PolicyConfig(Stream.of(steps).map(Trial::config).toList(), PolicyConfig.REQUEST);
    return this;
  }

  public Trial preset(String id) {
    policy = Fixtures.preset(id);
    return this;
  }

  public Trial predictor(String text) {
    policy = new PolicyConfig(policy.steps(), config(text));
    return this;
  }

  /** Each class is "name; key=value | objective; key=value | …". The contract is named "c". */
  public static ContractSpec contractSpec(String terms, String... classes) {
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

  public Trial contract(String terms, String... classes) {
    contracts = List.of(contractSpec(terms, classes));
    return this;
  }

  /** Every metric, by its id. */
  public Map<String, Double> figures() {
    FilteredResults results = FilteredResults.of(List.of(Fixtures.result("trial", run())), 0);
    Map<Metric, Double> all = Measurements.of(results, 0);
    all.putAll(contracts.isEmpty() ? Map.of() : Audit.of(results, 0).details());
    return all.keySet().stream().collect(Collectors.toMap(Metric::id, all::get));
  }

  public Trial seed(long chosen) {
    seed = chosen;
    return this;
  }

  public Machine machine() {
    return new MachineSpec(cores, parts).on(jobs);
  }

  public Simulation simulation(Plugin... more) {
    Plugins plugins = Fixtures.PLUGINS.with(List.of(more));
    var simulation =
        new Simulation(
            plugins, jobs, new MachineSpec(cores, parts).on(jobs, plugins), policy, seed);
    new ContractsInForce(contracts).prepare(simulation, jobs);
    new GridSpec(
            parts.stream()
                .filter(
                    part ->
                        Stream.of(GridPart.values())
                            .anyMatch(kind -> kind.id().equals(part.kind())))
                .toList(),
            Map.of(),
            Stream.of("fcfs", "easy")
                .collect(Collectors.toMap(id -> id, id -> Fixtures.preset(id).steps())))
        .prepare(simulation, jobs);
    return simulation;
  }

  public Agreements agreements() {
    return Agreements.of(run());
  }

  public GridHistory history() {
    return GridHistory.of(run()).orElseThrow();
  }

  /** Each job's last site. */
  public List<String> sites() {
    return Fixtures.texts((TextColumn) JobColumns.of(Fixtures.index(run())).column("matchedSite"))
        .subList(0, jobs.size());
  }

  public Schedule run(Plugin... more) {
    return Simulator.run(simulation(more), Progress.NONE);
  }

  public <O extends Observer> O observe(O observer) {
    ObservedRuns.observe(simulation(), observer, Progress.NONE);
    return observer;
  }

  /** Of each job's last attempt, then of the earlier ones; -1 for none. */
  public long[] starts() {
    return Fixtures.seconds(run().attempts().start());
  }

  public long[] ends() {
    return Fixtures.seconds(run().attempts().end());
  }

  public List<String> reasons() {
    return Stream.of(run().attempts().fate()).map(Fate::reason).toList();
  }
}
