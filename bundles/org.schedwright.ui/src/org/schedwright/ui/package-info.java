/** What a feature's own views and commands may use of the window. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.ui;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
