package org.schedwright.model.result;

/**
 * Something that a plug-in leaves with a schedule, for its analyses and charts to find by its type.
 * It must not change afterwards.
 */
public interface Attachment {}
