/** From tables to JFreeChart charts. Nothing here needs a display. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.charts.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
