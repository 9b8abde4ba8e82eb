@NonNullByDefault
package org.schedwright.ui.internal.help;

import org.eclipse.jdt.annotation.NonNullByDefault;
