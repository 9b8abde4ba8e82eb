/** What a simulation, or the record of a log, hands to the analysis. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.model.internal.result;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
