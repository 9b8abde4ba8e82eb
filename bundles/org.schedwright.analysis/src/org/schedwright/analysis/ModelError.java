package org.schedwright.analysis;

import java.util.List;

/**
 * How wrong a model may be about a change.
 *
 * @param rivals the same two scenarios in other models that fit the record about as well
 * @param part by which it may miss the size of an effect on waiting, besides that
 */
public record ModelError(List<FilteredResults> rivals, double part) {}
