/** Energy, carbon and money: the analysis, the charts and the questions. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.energy.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
