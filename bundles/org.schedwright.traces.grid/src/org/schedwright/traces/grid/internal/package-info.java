/** Importers for gLite's Logging and Bookkeeping, and for DIRAC. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.traces.grid.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
