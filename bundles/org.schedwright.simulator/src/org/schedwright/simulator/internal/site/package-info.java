/** One site's event loop, and the hooks to which a policy's steps attach. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.simulator.internal.site;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
