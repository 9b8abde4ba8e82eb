/** Use, queues and the schedule over time. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.analysis.internal.time;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
