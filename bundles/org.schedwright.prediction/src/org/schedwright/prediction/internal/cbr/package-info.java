/** Case-based reasoning: retrieve, reuse, revise and retain. The model is ours. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.prediction.internal.cbr;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
