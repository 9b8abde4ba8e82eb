package org.schedwright.ui;

import org.eclipse.swt.widgets.Composite;
import org.schedwright.model.study.Named;

/** A page that edits one kind of a study's parts. */
public interface Editor {
  /** The tag of the part descriptor by which a feature's fragment adds one. */
  String TAG = "editor";

  boolean edits(Named part);

  Composite page();

  /** One that it edits. */
  void show(Named part);

  void setFocus();
}
