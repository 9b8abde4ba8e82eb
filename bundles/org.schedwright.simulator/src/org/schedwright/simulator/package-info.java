/**
 * What policy steps, predictors and presets implement and are given. Times are milliseconds, and a
 * site acts on whole seconds. A job is an int, from 0.
 */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.simulator;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
