/** What the record shows of each wait, found with no simulation. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.learning.internal.audit;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
