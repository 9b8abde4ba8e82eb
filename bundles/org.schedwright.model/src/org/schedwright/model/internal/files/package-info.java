/** Reads and writes studies, and keeps every write whole and off the inputs. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.model.internal.files;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
