package org.schedwright.model.table;

/**
 * Declares a column or a metric.
 *
 * @param id stable; the key in exports and filters
 * @param help the definition, in a sentence
 */
public record Field(String id, String label, Unit unit, String help) {}
