/** What menus and views do to a study and its files, as injected services. */
@NonNullByDefault({PARAMETER, RETURN_TYPE, FIELD})
package org.schedwright.ui.internal.actions;

import static org.eclipse.jdt.annotation.DefaultLocation.FIELD;
import static org.eclipse.jdt.annotation.DefaultLocation.PARAMETER;
import static org.eclipse.jdt.annotation.DefaultLocation.RETURN_TYPE;

import org.eclipse.jdt.annotation.NonNullByDefault;
