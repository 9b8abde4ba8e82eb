/** Users who react to the schedule. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.feedback.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
