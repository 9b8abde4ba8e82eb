/** The named policies, and the steps that belong to no family. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.policies.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
