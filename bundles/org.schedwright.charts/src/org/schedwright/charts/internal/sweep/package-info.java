/** The charts of a sweep. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.charts.internal.sweep;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
