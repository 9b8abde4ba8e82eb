package org.schedwright.charts.internal.standard;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.schedwright.analysis.FilteredResults;
import org.schedwright.analysis.internal.time.Lanes;
import org.schedwright.charts.Lettering;
import org.schedwright.charts.Palette;
import org.schedwright.charts.Scale;
import org.schedwright.charts.Style;
import org.schedwright.model.Span;
import org.schedwright.model.platform.Closure;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.platform.NodeGroup;
import org.schedwright.model.table.StepFunction;
import org.schedwright.model.table.Unit;

/**
 * What lies behind the jobs of a Gantt chart: the nodes, the stops and reservations, and the queue
 * beneath.
 */
final class GanttBackdrop {
  private static final Color CLOSED = new Color(0xDDDDDD);
  private static final Color RESERVED = new Color(0xF5EDD0);

  /** Nodes with fewer pixels get no line between them. */
  private static final int LEAST_ROW = 5;

  private final FilteredResults results;
  private final int scenario;
  private final Machine machine;
  private final Lanes lanes;
  private final int[] floors;

  GanttBackdrop(FilteredResults results, int scenario) {
    this.results = results;
    this.scenario = scenario;
    machine = results.get(scenario).schedule().use().machine();
    lanes = Lanes.of(results.get(scenario).index());
    floors = Lanes.floors(machine);
  }

  /** By the nodes' names, or else by cores. */
  List<Scale.Mark> marks(int most) {
    if (!lanes.isByNode()) {
      return Scale.linear(Unit.COUNT).marks(0, lanes.height(), most);
    }
    List<String> names =
        machine.groups().stream()
            .flatMap(
                group -> {
                  List<String> hosts = group.hostNames();
                  return IntStream.range(0, group.nodes())
                      .mapToObj(
                          node ->
                              node < hosts.size()
                                  ? hosts.get(node)
                                  : group.name() + " " + (node + 1));
                })
            .toList();
    return Scale.categories(names, 9).marks(0, names.size(), most).stream()
        .map(
            mark ->
                new Scale.Mark(
                    (floors[(int) mark.position()] + floors[(int) mark.position() + 1]) / 2.0,
                    mark.label()))
        .toList();
  }

  /**
   * The cores that a closure covers, from and to. Where the site chooses the nodes, they are drawn
   * as the last.
   */
  private int[] cores(Closure closure) {
    int first = 0;
    int count = machine.groups().isEmpty() ? machine.cores() : machine.nodes();
    for (NodeGroup group : closure.group().isEmpty() ? List.<NodeGroup>of() : machine.groups()) {
      count = group.nodes();
      if (group.name().equals(closure.group())) {
        break;
      }
      first += count;
    }
    int own = closure.count() == 0 ? count : Math.min(count, closure.count());
    int from = first + (closure.first() == 0 ? count - own : closure.first() - 1);
    return IntStream.of(from, from + own)
        .map(node -> machine.groups().isEmpty() ? node : floors[Math.min(floors.length - 1, node)])
        .toArray();
  }

  void draw(Graphics2D graphics, GanttBand.Frame frame) {
    graphics.setFont(Lettering.SMALL);
    for (Closure closure : machine.closures()) {
      Span span = new Span(closure.from(), closure.to()).intersect(results.visible());
      if (span.length() > 0) {
        int[] cores = cores(closure);
        Rectangle2D box = frame.box(span, cores[0], cores[1]);
        graphics.setPaint(closure.kind() == Closure.Kind.RESERVATION ? RESERVED : CLOSED);
        graphics.fill(box);
        GanttBand.label(
            graphics, box, closure.kind().name().toLowerCase(Locale.ROOT), Palette.MUTED);
      }
    }
    if (lanes.isByNode() && frame.band().getHeight() >= LEAST_ROW * floors.length) {
      graphics.setPaint(Palette.GRID);
      graphics.setStroke(Style.line(0.6f));
      Arrays.stream(floors)
          .mapToObj(floor -> frame.box(results.visible(), floor, floor))
          .forEach(graphics::draw);
    }
  }

  /** The most jobs that waited at each pixel's time. */
  void drawQueue(Graphics2D graphics, Rectangle2D strip) {
    Span visible = results.visible();
    StepFunction waiting = results.timelines(scenario).waiting();
    int steps = Math.max(1, (int) strip.getWidth());
    int[] peaks =
        IntStream.range(0, steps)
            .map(
                step ->
                    waiting.peak(
                        visible.from() + visible.length() * step / steps,
                        visible.from() + visible.length() * (step + 1) / steps + 1))
            .toArray();
    int most = Arrays.stream(peaks).max().orElse(0);
    var area = new Path2D.Double();
    area.moveTo(strip.getX(), strip.getMaxY());
    for (int step = 0; step < 2 * steps; step++) {
      area.lineTo(
          strip.getX() + strip.getWidth() * ((step + 1) / 2) / steps,
          strip.getMaxY() - strip.getHeight() * peaks[step / 2] / Math.max(1, most));
    }
    area.lineTo(strip.getMaxX(), strip.getMaxY());
    graphics.setPaint(Palette.OTHERS);
    graphics.fill(area);
    graphics.setPaint(Palette.INK);
    graphics.setFont(Lettering.SMALL);
    graphics.drawString(
        most == 0 ? "No job waits" : "Queue: up to " + Unit.count(most, "job"),
        (float) strip.getX() + 4,
        (float) strip.getMaxY() - 3);
  }

  int waitingAt(long time) {
    return results.timelines(scenario).waiting().peak(time, time + 1);
  }
}
