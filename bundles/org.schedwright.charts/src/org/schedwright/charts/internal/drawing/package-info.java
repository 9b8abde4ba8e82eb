/** A chart's header and calendar axis, and its picture in pixels. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.charts.internal.drawing;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
