/** Reads contracts from a scenario, and gives each job its class. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.sla.internal.contract;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
