/** Contracts: their settings, their contradictions, and which jobs they cover. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.study.internal.contract;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
