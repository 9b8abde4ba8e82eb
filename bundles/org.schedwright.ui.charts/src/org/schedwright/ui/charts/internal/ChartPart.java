package org.schedwright.ui.charts.internal;

import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.schedwright.charts.internal.ChartKind;
import org.schedwright.ui.internal.session.Session;
import org.schedwright.ui.internal.session.View;
import org.schedwright.ui.internal.widgets.Menus;
import org.schedwright.ui.internal.widgets.Ui;

/** A view with pages of charts. */
public abstract class ChartPart {
  /** Charts side by side, or with {@code stacked} one above the other. */
  record Page(String label, boolean stacked, ChartKind... charts) {}

  private final Session session;
  private final Composite area;
  private final List<ChartCanvas> canvases = new ArrayList<>();

  ChartPart(Composite parent, Session session, Page... pages) {
    this(parent, session, page -> {}, pages);
  }

  /** The introduction goes above the charts. */
  ChartPart(Composite parent, Session session, Consumer<Composite> introduction, Page... pages) {
    this.session = session;
    Composite page = Ui.page(parent);
    introduction.accept(page);
    Composite header = Ui.row(page, 2, 3);
    var tabs = new ToolBar(header, SWT.FLAT);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(tabs);
    for (Page each : pages) {
      ToolItem tab = Ui.named(new ToolItem(tabs, SWT.RADIO), "page." + each.label);
      tab.setText(each.label);
      tab.setSelection(each == pages[0]);
      tab.addListener(
          SWT.Selection,
          event -> {
            if (tab.getSelection()) {
              show(each);
              focus();
            }
          });
    }
    Menus.menuButton(
        header,
        "Export",
        menu ->
            canvases.forEach(
                canvas ->
                    canvas.fillMenu(
                        canvases.size() == 1 ? menu : Menus.submenu(menu, canvas.label()))));
    area = Ui.fill(new Composite(page, SWT.NONE));
    show(pages[0]);
  }

  private void show(Page page) {
    canvases.forEach(canvas -> canvas.control().dispose());
    canvases.clear();
    GridLayoutFactory.fillDefaults()
        .numColumns(page.stacked ? 1 : page.charts.length)
        .equalWidth(true)
        .spacing(0, 0)
        .applyTo(area);
    Arrays.stream(page.charts)
        .forEach(kind -> canvases.add(SceneChart.create(area, session, kind)));
    area.layout();
  }

  /** Brings another view to the front when this one first opens. */
  final void accompany(View view) {
    session.tasks.post(
        () -> {
          if (!area.isDisposed() && area.isVisible()) {
            session.reveal(view);
            focus();
          }
        });
  }

  @Focus
  void focus() {
    canvases.get(0).control().setFocus();
  }

  /** The selected scenario's workload. */
  public static final class Overview extends ChartPart {
    @Inject
    public Overview(Composite parent, Session session) {
      super(
          parent,
          session,
          new Page("Arrivals", true, ChartKind.ARRIVALS),
          new Page("Sizes and Run Times", false, ChartKind.SIZES, ChartKind.RUN_TIMES),
          new Page("Requests and Users", false, ChartKind.REQUEST_ACCURACY, ChartKind.TOP_USERS));
    }
  }

  /** How busy the machine and its queue were. */
  public static final class Utilisation extends ChartPart {
    @Inject
    public Utilisation(Composite parent, Session session) {
      super(
          parent,
          session,
          new Page("Cores and Queue", true, ChartKind.CORES_IN_USE, ChartKind.QUEUE_LENGTH),
          new Page("By User", true, ChartKind.CORES_BY_USER),
          new Page("By Queue", true, ChartKind.CORES_BY_QUEUE),
          new Page("Resources", true, ChartKind.RESOURCES_IN_USE),
          new Page("Shares", true, ChartKind.USAGE_AND_SHARE),
          new Page("Day and Hour", true, ChartKind.WEEKLY_PATTERN));
    }
  }

  /** Who waited, and for how long. */
  public static final class Waiting extends ChartPart {
    @Inject
    public Waiting(Composite parent, Session session) {
      super(
          parent,
          session,
          new Page("Distribution", true, ChartKind.WAIT_DISTRIBUTION),
          new Page("Over Time", true, ChartKind.WAIT_OVER_TIME),
          new Page("Size and Run Time", false, ChartKind.WAIT_BY_SIZE, ChartKind.WAIT_BY_RUN_TIME),
          new Page("User and Queue", false, ChartKind.WAIT_BY_USER, ChartKind.WAIT_BY_QUEUE),
          new Page("Causes", true, ChartKind.WAIT_CAUSES),
          new Page(
              "Winners and Losers", false, ChartKind.WINNERS_AND_LOSERS, ChartKind.WAIT_CHANGES));
    }
  }

  /** How near the replay comes to the record. */
  public static final class AgainstRecord extends ChartPart {
    @Inject
    public AgainstRecord(Composite parent, Session session) {
      super(
          parent,
          session,
          page -> FidelitySummary.create(page, session),
          new Page(
              "Size and Queue", false, ChartKind.FIDELITY_BY_SIZE, ChartKind.FIDELITY_BY_QUEUE),
          new Page("Each Job", true, ChartKind.FIDELITY_BY_JOB),
          new Page("Use over Time", true, ChartKind.FIDELITY_OVER_TIME));
    }
  }

  /** How well run times and waits are predicted. */
  public static final class Prediction extends ChartPart {
    @Inject
    public Prediction(Composite parent, Session session) {
      super(
          parent,
          session,
          new Page(
              "Errors", false, ChartKind.PREDICTED_AGAINST_ACTUAL, ChartKind.ERROR_DISTRIBUTION),
          new Page("Over Time", true, ChartKind.ERROR_OVER_TIME),
          new Page(
              "User and Run Time", false, ChartKind.ERROR_BY_USER, ChartKind.ERROR_BY_RUN_TIME),
          new Page("Intervals", true, ChartKind.INTERVAL_COVERAGE),
          new Page("Against Slowdown", true, ChartKind.ERROR_AGAINST_SLOWDOWN),
          new Page("Wait Bound", true, ChartKind.WAIT_BOUND));
      accompany(View.PREDICTORS);
    }
  }

  /** The scenarios against their contracts. */
  public static final class Sla extends ChartPart {
    @Inject
    public Sla(Composite parent, Session session) {
      super(
          parent,
          session,
          new Page("Attainment", true, ChartKind.ATTAINMENT),
          new Page("Violations", true, ChartKind.VIOLATIONS_OVER_TIME),
          new Page(
              "Class and Customer",
              false,
              ChartKind.JOBS_BY_CLASS,
              ChartKind.VIOLATIONS_BY_CUSTOMER),
          new Page("How Late", true, ChartKind.LATENESS),
          new Page("Budgets", true, ChartKind.BUDGETS),
          new Page("Revenue and Cost", false, ChartKind.REVENUE, ChartKind.COST_OF_GUARANTEES));
      accompany(View.OBJECTIVES);
    }
  }

  /** A grid's broker and sites. */
  public static final class Grid extends ChartPart {
    @Inject
    public Grid(Composite parent, Session session) {
      super(
          parent,
          session,
          new Page("States", false, ChartKind.TIME_PER_STATE, ChartKind.LATENCY),
          new Page("Load", false, ChartKind.THROUGHPUT, ChartKind.OVERHEAD),
          new Page("Site Use", true, ChartKind.SITE_UTILISATION),
          new Page("Site Queues", true, ChartKind.SITE_QUEUES),
          new Page("Balance", false, ChartKind.IMBALANCE, ChartKind.CAPABILITY),
          new Page("Failures", true, ChartKind.FAILURES),
          new Page("Life Line", true, ChartKind.LIFE_LINE));
    }
  }

  /** The Gantt chart. */
  public static final class Gantt extends ChartPart {
    @Inject
    public Gantt(Composite parent, Session session) {
      super(parent, session, new Page("Baseline and Selected Scenario", true, ChartKind.SCHEDULE));
    }
  }
}
