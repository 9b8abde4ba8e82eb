/** Reads a grid from a platform's parts, and its history from a log. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.grid.internal.platform;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
