package org.schedwright.model.platform;

/**
 * An account, or a user within one.
 *
 * @param parent an account; empty for the root
 * @param usage in core-seconds, when the log begins
 */
public record Association(
    String name, String parent, boolean isUser, double shares, double usage, Limits limits) {}
