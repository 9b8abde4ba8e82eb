/** Tables, charts, logs and reports, as files. Every file is written whole or not at all. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.export.internal;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
