package org.schedwright.ui.internal.session;

import java.nio.file.Path;

/** Where the window keeps what outlives the process. */
public record Workspace(Path folder) {}
