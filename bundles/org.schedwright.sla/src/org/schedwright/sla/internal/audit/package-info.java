/** Judges a schedule against its contracts. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.sla.internal.audit;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
