package org.schedwright.traces.table.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import org.schedwright.model.table.JobFields;
import org.schedwright.traces.TableLayout;

/** The words for how a job ended. Numbers are those of the Standard Workload Format. */
final class States {
  private static final Map<String, String> BY_PATTERN = new LinkedHashMap<>();

  static {
    BY_PATTERN.put(".*(timeout|timedout|walltime).*|to", JobFields.TIMED_OUT);
    BY_PATTERN.put("complete.*|done|succe.*|finished|ok|pass|cd|1", JobFields.COMPLETED);
    BY_PATTERN.put(".*fail.*|error|exit|outofmemory|oom|f|0", JobFields.FAILED);
    BY_PATTERN.put("cancel.*|killed|aborted|removed|deleted|rejected|ca|5", JobFields.CANCELLED);
    BY_PATTERN.put("requeued|preempted", JobFields.REQUEUED);
    BY_PATTERN.put("running|suspended|r", JobFields.RUNNING);
    BY_PATTERN.put("pending|queued|waiting|held|pd", JobFields.PENDING);
  }

  private States() {}

  /** Empty if unknown. */
  static String of(String text) {
    String key =
        text.startsWith("-") ? "" : TableLayout.key(text.replaceFirst("(?<=\\d)[.,]0+$", ""));
    return BY_PATTERN.entrySet().stream()
        .filter(state -> key.matches(state.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("");
  }
}
