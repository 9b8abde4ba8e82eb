package org.schedwright.export.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.Title;
import org.schedwright.charts.Figure;
import org.schedwright.charts.Lettering;
import org.schedwright.charts.ScaleAxis;
import org.schedwright.charts.internal.drawing.Header;
import org.schedwright.charts.internal.drawing.Monochrome;
import org.schedwright.export.FigureFormat;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.Setting;

/** How one figure is exported, as the study remembers it. */
public record FigureStyle(Map<String, String> values) {
  public static final FigureStyle USUAL = new FigureStyle(Map.of());

  public static final String FREE = "millimetres";
  public static final Setting<String> SIZE =
      Setting.choice("size", "Size", List.of("usual", "one column", "two columns", "slide", FREE))
          .help(
              "The usual size is 268 by 148 mm. One column of a paper is 85 mm wide, and two are 178 mm.");
  public static final Setting<Double> WIDTH =
      Setting.number("width", "Width", 120, 30, 600)
          .usually(60, 260)
          .unit("mm")
          .help("Where the size is in millimetres.");
  public static final Setting<Double> HEIGHT =
      Setting.number("height", "Height", 75, 20, 600)
          .usually(40, 160)
          .unit("mm")
          .help("Where the size is in millimetres.");
  public static final Setting<Double> FONT =
      Setting.number("font", "Font size, 0 for automatic", 0, 0, 40)
          .usually(0, 20)
          .unit("pt")
          .help(
              "Of the axes' names. At 0 it suits the size: 8 pt in a paper, and 16 pt on a slide.");
  public static final Setting<Integer> DPI =
      Setting.integer("dpi", "Resolution of a PNG", 216, 36, 1200)
          .usually(72, 600)
          .unit("dpi")
          .help("SVG and PDF are vector drawings.");
  public static final Setting<Boolean> TITLED =
      Setting.flag("titled", "Show a title", true).help("A paper has its caption for that.");
  public static final Setting<String> TITLE =
      Setting.text("title", "Title", "").help("Empty is the chart's own.");
  public static final Setting<Boolean> LEGEND =
      Setting.flag("legend", "Show the legend", true).help("Above the plot.");
  public static final Setting<Boolean> LOG_X =
      Setting.flag("logX", "Logarithmic x axis", false)
          .help("For an axis of amounts, and not of dates or names.");
  public static final Setting<Boolean> LOG_Y =
      Setting.flag("logY", "Logarithmic y axis", false)
          .help("For an axis of amounts, and not of dates or names.");
  public static final Setting<Boolean> GREY =
      Setting.flag("grey", "For greyscale", false)
          .help("Dashes, shapes and shades tell the series apart.");
  public static final List<Setting<?>> SETTINGS =
      List.of(SIZE, WIDTH, HEIGHT, FONT, DPI, TITLED, TITLE, LEGEND, LOG_X, LOG_Y, GREY);

  private static final double POINTS_PER_MM = 72 / 25.4;
  private static final long MOST_PIXELS = 60_000_000;

  /** Begins the keys of a figure's choices among the study's. */
  public static String prefix(Figure figure) {
    return "figure." + FileNames.slug(figure.title()) + ".";
  }

  /** As the study has it for a figure. */
  public static FigureStyle of(Figure figure, Map<String, String> exports) {
    return of(prefix(figure), exports);
  }

  public static FigureStyle of(String prefix, Map<String, String> exports) {
    return new FigureStyle(
        exports.entrySet().stream()
            .filter(choice -> choice.getKey().startsWith(prefix))
            .collect(
                Collectors.toMap(
                    choice -> choice.getKey().substring(prefix.length()), Map.Entry::getValue)));
  }

  /** In points: the width, the height, and the font that suits them. */
  private double[] paper() {
    return switch (SIZE.read(values)) {
      case "one column" -> new double[] {85 * POINTS_PER_MM, 64 * POINTS_PER_MM, 8};
      case "two columns" -> new double[] {178 * POINTS_PER_MM, 75 * POINTS_PER_MM, 8};
      case "slide" -> new double[] {880, 440, 16};
      case FREE ->
          new double[] {WIDTH.read(values) * POINTS_PER_MM, HEIGHT.read(values) * POINTS_PER_MM, 8};
      default -> new double[] {FigureFormat.WIDTH, FigureFormat.HEIGHT, Lettering.TEXT.getSize()};
    };
  }

  /** Points on paper for each unit in which a chart is laid out. */
  public double scale() {
    return (FONT.read(values) == 0 ? paper()[2] : Math.max(4, FONT.read(values)))
        / Lettering.TEXT.getSize();
  }

  /** In the units in which a chart is laid out. */
  public int width() {
    return (int) Math.round(paper()[0] / scale());
  }

  public int height() {
    return (int) Math.round(paper()[1] / scale());
  }

  public int dpi() {
    return DPI.read(values);
  }

  public String describe() {
    return Math.round(paper()[0] / POINTS_PER_MM)
        + " × "
        + Math.round(paper()[1] / POINTS_PER_MM)
        + " mm, with text of "
        + Math.round(scale() * Lettering.TEXT.getSize())
        + " pt.";
  }

  /** Pixels of a PNG for each such unit. */
  public double zoom() {
    double zoom = scale() * dpi() / 72;
    if (zoom * zoom * width() * height() > MOST_PIXELS) {
      throw new InputException(
          "A PNG has at most 60 million pixels. Lower the resolution, or export a PDF.");
    }
    return zoom;
  }

  /** It changes the figure, which must be one that was made for this export. */
  public Figure apply(Figure figure) {
    JFreeChart chart = figure.chart();
    if (chart.getPlot() instanceof XYPlot plot
        && chart.getSubtitleCount() > 0
        && chart.getSubtitle(0) instanceof Header header) {
      if (GREY.read(values)) {
        Monochrome.apply(plot);
      }
      stretchAxes(plot);
      List<Title> titles =
          IntStream.range(0, chart.getSubtitleCount())
              .mapToObj(chart::getSubtitle)
              .collect(Collectors.toCollection(ArrayList::new));
      titles.set(0, header(header, plot));
      chart.setSubtitles(titles);
    }
    return figure;
  }

  private Header header(Header own, XYPlot plot) {
    boolean titled = TITLED.read(values);
    String title = TITLE.read(values).isEmpty() ? own.title() : TITLE.read(values);
    return new Header(
        titled ? title : "",
        titled ? own.remark() : "",
        LEGEND.read(values) ? plot.getFixedLegendItems() : new LegendItemCollection());
  }

  private void stretchAxes(XYPlot plot) {
    boolean upright = plot.getOrientation() == PlotOrientation.VERTICAL;
    if ((upright ? LOG_X : LOG_Y).read(values) && plot.getDomainAxis() instanceof ScaleAxis axis) {
      axis.makeLogarithmic(least(plot, true));
    }
    if ((upright ? LOG_Y : LOG_X).read(values) && plot.getRangeAxis() instanceof ScaleAxis axis) {
      axis.makeLogarithmic(least(plot, false));
    }
  }

  /** The least value above zero, or 0. */
  private static double least(XYPlot plot, boolean ofDomain) {
    return IntStream.range(0, plot.getDatasetCount())
        .mapToObj(plot::getDataset)
        .flatMapToDouble(
            data ->
                IntStream.range(0, data.getSeriesCount())
                    .boxed()
                    .flatMapToDouble(
                        series ->
                            IntStream.range(0, data.getItemCount(series))
                                .mapToDouble(
                                    item ->
                                        ofDomain
                                            ? data.getXValue(series, item)
                                            : data.getYValue(series, item))))
        .filter(value -> value > 0)
        .min()
        .orElse(0);
  }
}
