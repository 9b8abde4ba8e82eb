/** The steps and the transform that replay what was learned. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.learning.internal.replay;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
