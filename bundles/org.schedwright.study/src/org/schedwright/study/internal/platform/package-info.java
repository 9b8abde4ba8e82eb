/** A platform's parts, their settings, and the machine that they make. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.study.internal.platform;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
