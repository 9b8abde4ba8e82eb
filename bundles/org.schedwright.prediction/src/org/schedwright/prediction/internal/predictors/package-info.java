/** The simple predictors of run times. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.prediction.internal.predictors;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
