/** The editor of contracts. The fragment adds it, with the feature's views and commands. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.sla.ui.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
