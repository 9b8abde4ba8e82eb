/** Steps that cap what users, accounts and arrays run at once. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.policies.internal.limits;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
