/** Several sites on one clock, for a plug-in that sends jobs between them. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.simulator.internal.federation;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
