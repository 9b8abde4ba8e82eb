/**
 * What was learned, in a study: its scenarios, the audit of its record, the range of a what-if, and
 * the command.
 */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.learning.internal.study;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
