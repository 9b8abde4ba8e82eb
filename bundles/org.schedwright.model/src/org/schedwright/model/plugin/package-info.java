/** How a plug-in declares its settings and results, and how plug-ins are found. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.model.plugin;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
