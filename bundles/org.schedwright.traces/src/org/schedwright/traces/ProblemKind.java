package org.schedwright.traces;

/**
 * Something that can be wrong with a log.
 *
 * @param id stable; the {@code kind} in reports
 * @param description what was found, and what was done about it
 */
public record ProblemKind(String id, String description) {}
