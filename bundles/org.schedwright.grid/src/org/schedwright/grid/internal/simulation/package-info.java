/** The broker during a run, with what it knows of its sites. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.grid.internal.simulation;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
