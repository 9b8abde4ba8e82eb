package org.schedwright.analysis;

import java.util.List;

/** The figures of a change once users have adapted to it, with a sentence that says so. */
public record LongRun(List<KeyFigure> figures, String sentence) {}
