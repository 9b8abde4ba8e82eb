/** The importer for any table of jobs. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.traces.table.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
