/** Writes tables and charts to files, in the format that a file's name asks for. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.export;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
