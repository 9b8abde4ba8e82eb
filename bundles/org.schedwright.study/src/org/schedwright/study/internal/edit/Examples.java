package org.schedwright.study.internal.edit;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.model.plugin.PluginGroup;
import org.schedwright.model.study.Study;
import org.schedwright.study.Example;

/** The examples that need no feature. */
public final class Examples extends PluginGroup {
  public Examples() {
    super(Example.class, 0);
  }

  @Override
  protected List<Example> create() {
    return List.of(
        new Example(
            "backfilling",
            "Five policies on one cluster",
            "What backfilling gains, and who pays for it.") {},
        new Example(
            "capacity",
            "Buy more cores, or tune the policy?",
            "A busy cluster, a larger one, and a sweep between them.") {});
  }

  /** Reads any plug-in's example. */
  public static Study read(Example example) {
    try (InputStream in = example.open()) {
      return StudyFiles.read(in, example.id() + StudyFiles.EXTENSION, Path.of("").toAbsolutePath());
    } catch (IOException e) {
      throw InputException.of("read", Path.of(example.id()), e);
    }
  }
}
