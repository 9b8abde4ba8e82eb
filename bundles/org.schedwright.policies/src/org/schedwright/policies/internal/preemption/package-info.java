/** The step that starts a job in place of running ones. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.policies.internal.preemption;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
