package org.schedwright.study.internal.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.Entries;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.Study;
import org.schedwright.model.study.TransformUse;
import org.schedwright.model.study.Workload;
import org.schedwright.study.SettingPaths;
import org.schedwright.study.SettingsByPath;
import org.schedwright.study.Transform;
import org.schedwright.study.internal.edit.Studies;
import org.schedwright.study.internal.workload.ContentTransform;
import org.schedwright.study.internal.workload.ScaleArrivals;
import org.schedwright.study.internal.workload.TransformSpec;
import org.schedwright.study.internal.workload.WorkloadSpec;
import org.schedwright.traces.LogSource;

/** The settings of a scenario's workload: its source, its transforms and its load. */
final class WorkloadSettings {

  private final Plugins plugins;
  private final Study study;
  private final SettingsByPath slots;
  private final boolean simulated;
  private final Consumer<String> assume;
  private final List<PartConfig> parts;

  WorkloadSettings(
      Plugins plugins,
      Study study,
      SettingsByPath slots,
      boolean simulated,
      Consumer<String> assume,
      List<PartConfig> parts) {
    this.parts = parts;
    this.plugins = plugins;
    this.study = study;
    this.slots = slots;
    this.simulated = simulated;
    this.assume = assume;
  }

  WorkloadSpec spec(Workload own) {
    Workload workload =
        StoredSettings.choose(
            slots,
            SettingPaths.WORKLOAD,
            "Workload",
            "The jobs to replay.",
            study.getWorkloads(),
            own);
    double load =
        simulated ? slots.add(SettingPaths.LOAD, "Workload", SettingPaths.LOAD_FACTOR) : 1;
    LogSource files = Studies.source(workload);
    PluginConfig origin =
        slots.addAll("workload.source", Studies.sourcePlugin(plugins, workload), files.importer());
    List<TransformSpec> transforms = transforms(workload);
    if (load != 1) {
      transforms.add(
          TransformSpec.of(
              PluginConfig.of(ScaleArrivals.ID)
                  .with(ScaleArrivals.FACTOR.key(), SettingPaths.LOAD_FACTOR.spell(load))));
    }
    return new WorkloadSpec(
        new LogSource(files.files(), origin, files.zone(), files.encoding()),
        List.copyOf(transforms));
  }

  /** The workload's own, then each other kind that an override gives a setting. */
  private List<TransformSpec> transforms(Workload workload) {
    List<TransformSpec> transforms = new ArrayList<>();
    for (TransformUse use : workload.getTransforms()) {
      Optional<Transform> plugin = plugins.find(Transform.class, use.getPlugin());
      if (!simulated && !reads(use.getPlugin()).isEmpty()) {
        continue;
      }
      if (simulated || plugin.map(Transform::keepsRecord).orElse(true)) {
        StoredSettings.layer(slots, SettingPaths.WORKLOAD, use, plugin)
            .ifPresent(config -> transforms.add(content(use, config, List.of(workload))));
      } else if (use.isEnabled()) {
        assume.accept(
            "The record cannot follow the transform \""
                + plugin.orElseThrow().label()
                + "\", and shows the log without it.");
      }
    }
    return Stream.concat(transforms.stream(), unstored(workload))
        .filter(step -> !step.parts().isEmpty() || reads(step.config().id()).isEmpty())
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private Stream<TransformSpec> unstored(Workload workload) {
    return plugins.all(Transform.class).stream()
        .filter(
            kind ->
                !(kind instanceof ContentTransform)
                    && (simulated || kind.keepsRecord())
                    && workload.getTransforms().stream()
                        .noneMatch(use -> use.getPlugin().equals(kind.id())))
        .map(
            kind ->
                slots.addAll(
                    SettingPaths.WORKLOAD + "." + kind.id(),
                    Optional.of(kind),
                    PluginConfig.of(kind.id())))
        .filter(config -> !config.settings().isEmpty())
        .map(config -> new TransformSpec(config, Optional.empty(), List.of(), partsRead(config)));
  }

  private Set<String> reads(String transform) {
    return plugins.find(Transform.class, transform).map(Transform::reads).orElse(Set.of());
  }

  private List<PartConfig> partsRead(PluginConfig transform) {
    Set<String> kinds = reads(transform.id());
    return parts.stream().filter(part -> kinds.contains(part.kind())).toList();
  }

  private TransformSpec content(TransformUse use, PluginConfig config, List<Workload> above) {
    List<TransformSpec.TypedJob> jobs =
        use.getJobs().stream()
            .map(
                job ->
                    new TransformSpec.TypedJob(
                        job.getName(),
                        job.getUser(),
                        job.getSubmit(),
                        job.getRunTime(),
                        job.getTimeLimit(),
                        job.getCores()))
            .toList();
    return new TransformSpec(
        config,
        Optional.ofNullable(use.getOther()).flatMap(other -> merged(other, above)),
        jobs,
        partsRead(config));
  }

  private Optional<WorkloadSpec> merged(Workload other, List<Workload> above) {
    if (above.contains(other) || above.size() > 4) {
      slots.fault(
          "The workload \""
              + other.getName()
              + "\" is merged into itself, or merges are nested more than four deep.");
      return Optional.empty();
    }
    List<Workload> chain = Stream.concat(above.stream(), Stream.of(other)).toList();
    return Optional.of(
        new WorkloadSpec(
            Studies.source(other),
            other.getTransforms().stream()
                .filter(TransformUse::isEnabled)
                .map(use -> content(use, Entries.config(use), chain))
                .toList()));
  }
}
