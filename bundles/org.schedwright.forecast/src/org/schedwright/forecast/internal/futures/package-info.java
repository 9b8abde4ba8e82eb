/** Replays what may follow one moment of a log. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.forecast.internal.futures;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
