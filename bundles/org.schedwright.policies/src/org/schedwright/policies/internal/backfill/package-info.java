/** Steps that start jobs: in order, or around reservations. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.policies.internal.backfill;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
