package org.schedwright.policies.internal.limits;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Naming;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.plugin.Settings;
import org.schedwright.model.table.JobFields;
import org.schedwright.simulator.Site;
import org.schedwright.simulator.Step;

/** Holds a job back until the licences that it asks for are free. */
public final class Licences extends AbstractPlugin implements Step {
  private static final Setting<String> COUNTS =
      Setting.text("counts", "Licences", "")
          .naming(Naming.like(JobFields.LICENCES))
          .help("What the site has, such as solver:3, viewer:10. Others are not counted.");

  public Licences() {
    super(
        "licences",
        "Licences",
        "Holds a job back until the licences that it asks for are free.",
        COUNTS);
  }

  @Override
  public Stage stage() {
    return Stage.LIMIT;
  }

  private static Map<String, Integer> counts(String list) {
    Map<String, Integer> counts = new TreeMap<>();
    for (String item : Setting.names(list.toLowerCase(Locale.ROOT))) {
      boolean counted = item.matches(".+[:*]\\d{1,9}");
      counts.merge(
          counted ? item.replaceFirst("[:*]\\d+$", "") : item,
          counted ? Integer.parseInt(item.replaceFirst(".*[:*]", "")) : 1,
          Integer::sum);
    }
    return counts;
  }

  @Override
  public void install(Site site, Settings settings) {
    IntUnaryOperator codes = site.jobs().codes(JobFields.LICENCES);
    List<Map<String, Integer>> requests =
        Stream.concat(Stream.of(""), site.jobs().names(JobFields.LICENCES).stream())
            .map(Licences::counts)
            .toList();
    counts(settings.get(COUNTS))
        .forEach(
            (name, total) -> {
              int[] needs =
                  requests.stream().mapToInt(request -> request.getOrDefault(name, 0)).toArray();
              IntUnaryOperator need = job -> needs[codes.applyAsInt(job) + 1];
              int[] free = {total};
              site.onAdmission(
                  job ->
                      Optional.of("more licences than the site has")
                          .filter(reason -> need.applyAsInt(job) > total));
              site.quota("licence " + name, job -> need.applyAsInt(job) <= free[0]);
              site.onStart(job -> free[0] -= need.applyAsInt(job));
              site.onEnd(job -> free[0] += need.applyAsInt(job));
            });
  }
}
