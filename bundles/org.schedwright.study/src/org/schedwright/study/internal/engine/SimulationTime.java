package org.schedwright.study.internal.engine;

import org.schedwright.model.result.Attachment;

/** How long a simulation took. */
public record SimulationTime(double seconds) implements Attachment {}
