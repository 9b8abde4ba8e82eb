/**
 * What the feature plugs in: the command, the analysis with its charts, and the record's
 * explanations.
 */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.learning.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
