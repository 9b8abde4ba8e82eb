package org.schedwright.study.internal.workload;

import org.schedwright.model.Progress;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.internal.Log;

/** Makes up a log. The same settings give the same jobs. */
public interface Generator extends Plugin {
  Log generate(Settings settings, Progress progress);
}
