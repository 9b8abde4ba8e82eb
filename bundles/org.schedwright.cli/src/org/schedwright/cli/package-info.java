/** What a command plug-in implements, and the options and output that all commands share. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.cli;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
