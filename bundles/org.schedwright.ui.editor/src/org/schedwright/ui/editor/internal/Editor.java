package org.schedwright.ui.editor.internal;

import org.eclipse.jdt.annotation.NonNull;
import org.eclipse.swt.widgets.Composite;

/** A page that edits one kind of a study's parts. */
interface Editor<@NonNull T> {
  Composite page();

  void show(T part);

  void setFocus();
}
