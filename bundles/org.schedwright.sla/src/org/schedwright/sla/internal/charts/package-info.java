/** The charts of contracts, and of a sweep over a class's share. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.sla.internal.charts;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
