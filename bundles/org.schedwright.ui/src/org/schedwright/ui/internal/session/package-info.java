/**
 * The open study, its results, and what the user is looking at. All of it lives on the UI thread.
 */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.ui.internal.session;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
