package org.schedwright.study.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.StudyFiles;
import org.schedwright.model.internal.study.Study;

/**
 * The studies that come with the product. Their jobs come from the generator, so they need no log.
 */
public enum Example {
  BACKFILLING(
      "backfilling",
      "Five policies on one cluster",
      "What backfilling gains, and who pays for it."),
  CAPACITY(
      "capacity",
      "Buy more cores, or tune the policy?",
      "A busy cluster, a larger one, and a sweep between them."),
  CONTRACTS(
      "contracts",
      "What can a centre promise?",
      "Three classes of service, watched, prioritised and with preemption, and the share at which the offer fails."),
  WMS(
      "wms",
      "A grid's workload management system",
      "Single jobs against collections, stale information, and a site that swallows jobs."),
  CSF(
      "csf",
      "Plug-in policies for a meta-scheduler",
      "Five stacks of plug-ins, on workflows whose data lies at a few sites."),
  BACKGROUND(
      "background",
      "Idle nodes that are not idle",
      "Background load on four resource items, and the weights that allow for it best."),
  PREDICTION(
      "prediction",
      "Predicting a physics production",
      "Case-based prediction, and what adapting by the number of events gains.");

  private final String file;
  private final String label;
  private final String help;

  Example(String file, String label, String help) {
    this.file = file + StudyFiles.EXTENSION;
    this.label = label;
    this.help = help;
  }

  public String label() {
    return label;
  }

  public String help() {
    return help;
  }

  public Study read() {
    try (InputStream in = Example.class.getResourceAsStream("/examples/" + file)) {
      return StudyFiles.read(in, file, Path.of("").toAbsolutePath());
    } catch (IOException e) {
      throw InputException.of("read", Path.of(file), e);
    }
  }
}
