/** The public study and scenario, over the stored model. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.study.internal.api;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
