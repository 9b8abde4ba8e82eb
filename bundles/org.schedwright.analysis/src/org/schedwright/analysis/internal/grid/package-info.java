/** A grid as its users and its operator see it, whether simulated or recorded. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.analysis.internal.grid;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
