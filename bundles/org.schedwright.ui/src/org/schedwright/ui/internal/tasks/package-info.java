/** Background work, and the signals by which the window hears of changes. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.ui.internal.tasks;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
