/** The steps of a broker: a WMS, queues, and ways to choose a site. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.grid.internal.steps;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
