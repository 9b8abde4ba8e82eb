package org.schedwright.model.platform;

import java.util.Set;

/**
 * A quality of service.
 *
 * @param usageFactor multiplies what its jobs are charged
 * @param preempts the qualities whose jobs its own may preempt
 */
public record Qos(
    String name,
    int priority,
    double usageFactor,
    Set<String> preempts,
    Limits total,
    Limits perUser) {}
