/** Where jobs come from, and the transforms that change them. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.study.internal.workload;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
