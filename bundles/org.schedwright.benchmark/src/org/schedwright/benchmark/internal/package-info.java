/** Speed and memory, as ratios to references measured in the same run. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.benchmark.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
