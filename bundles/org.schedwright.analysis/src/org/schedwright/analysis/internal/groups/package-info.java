/** Figures by user, account, size and other classes of jobs. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.analysis.internal.groups;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
