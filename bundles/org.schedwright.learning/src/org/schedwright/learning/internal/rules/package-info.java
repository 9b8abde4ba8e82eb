/** Rules that the audit suggests, each as ordinary parts and steps. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.learning.internal.rules;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
