/** What every part of the product shares: errors, progress and the log's clock. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.model;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
