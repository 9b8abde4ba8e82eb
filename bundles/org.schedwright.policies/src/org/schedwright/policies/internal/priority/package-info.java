/** Steps that order the queue, and the fair share that they weigh. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.policies.internal.priority;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
