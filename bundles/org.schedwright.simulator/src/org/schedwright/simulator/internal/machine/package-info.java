/** What jobs run on, and the plan of a plain pool of cores. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.simulator.internal.machine;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
