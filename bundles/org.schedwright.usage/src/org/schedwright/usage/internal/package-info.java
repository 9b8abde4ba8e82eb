/** What is used, by whom, and what is wasted. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.usage.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
