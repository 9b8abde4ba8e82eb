/** From a study to results: settings by path, loading, simulating, caching and sweeping. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.study.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
