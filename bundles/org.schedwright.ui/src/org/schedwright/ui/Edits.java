package org.schedwright.ui;

/** Where edits to the open study go. Each can be undone. */
public interface Edits {
  /** Edits in a row with the same gesture, such as one drag of a slider, are undone as one. */
  void edit(String label, Object gesture, Runnable change);

  default void edit(String label, Runnable change) {
    edit(label, new Object(), change);
  }
}
