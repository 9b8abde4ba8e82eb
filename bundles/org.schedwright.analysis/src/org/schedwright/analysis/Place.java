package org.schedwright.analysis;

/**
 * Where the window shows a chart or table. A view or page that nothing else names is created.
 *
 * @param view its label, such as "Waiting"
 * @param order within the view, rising. A page comes where its first chart does.
 * @param stacked true if the page's charts lie above each other, and not side by side
 */
public record Place(String view, String page, int order, boolean stacked) {
  /** For what is only exported. */
  public static final Place NOWHERE = new Place("", "");

  /**
   * The view of the jobs themselves. Exports draw its charts from the record, or else from the
   * baseline.
   */
  public static final String OVERVIEW = "Overview";

  /** After the pages that ship. */
  public Place(String view, String page) {
    this(view, page, 100);
  }

  public Place(String view, String page, int order) {
    this(view, page, order, false);
  }
}
