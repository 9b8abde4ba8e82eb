/** Judges predictors along a log's own history. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.prediction.internal.accuracy;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
