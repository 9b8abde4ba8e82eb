/**
 * Steps for a grid's broker. The models are ours, after gLite's WMS and the Community Scheduler
 * Framework.
 */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.grid.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
