package org.schedwright.study.internal.workload;

import java.util.List;
import org.schedwright.traces.LogSource;

/** A workload as a value: equal specs give equal jobs. The generator is a source with no files. */
public record WorkloadSpec(LogSource source, List<TransformSpec> transforms) {}
