@NonNullByDefault
package org.schedwright.ui.tests;

import org.eclipse.jdt.annotation.NonNullByDefault;
