/** A machine as a simulation sees it: nodes, partitions, closures, accounts and limits. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.model.platform;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
