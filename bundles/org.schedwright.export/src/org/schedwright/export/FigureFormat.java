package org.schedwright.export;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import org.schedwright.charts.Figure;
import org.schedwright.export.internal.FigureFiles;
import org.schedwright.export.internal.FigureStyle;

/** The file formats for charts. SVG and PDF are vector drawings throughout. */
public enum FigureFormat {
  PNG,
  SVG,
  PDF;

  /** The size of an exported chart, in points. */
  public static final int WIDTH = 760;

  public static final int HEIGHT = 420;

  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** In the format that the file's extension names. */
  public static void write(Figure figure, Path file) {
    FigureFiles.write(figure, FigureStyle.USUAL, file);
  }

  public void write(Figure figure, OutputStream out) throws IOException {
    FigureFiles.write(figure, FigureStyle.USUAL, this, out);
  }
}
