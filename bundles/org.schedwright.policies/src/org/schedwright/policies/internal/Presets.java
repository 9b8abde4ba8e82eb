package org.schedwright.policies.internal;

import java.util.List;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.policies.internal.backfill.Backfill;
import org.schedwright.policies.internal.backfill.Dispatch;
import org.schedwright.simulator.AbstractPreset;
import org.schedwright.simulator.PolicyConfig;

/** The named policies. */
public final class Presets {
  private static final PluginConfig ORDER = PluginConfig.of("order");
  private static final PluginConfig DISPATCH = PluginConfig.of("dispatch");
  private static final PluginConfig BACKFILL = PluginConfig.of("backfill");
  private static final PluginConfig SHORTEST_FIRST =
      BACKFILL.with(Backfill.ORDER.key(), "shortest");

  private Presets() {}

  private abstract static class Stack extends AbstractPreset {
    Stack(String id, String label, String help, PluginConfig predictor, PluginConfig... steps) {
      super(id, label, help, new PolicyConfig(List.of(steps), predictor));
    }
  }

  /** First come, first served. */
  public static final class Fcfs extends Stack {
    public Fcfs() {
      super(
          "fcfs",
          "FCFS",
          "First come, first served, with no backfilling.",
          PolicyConfig.REQUEST,
          ORDER,
          DISPATCH);
    }
  }

  /** EASY backfilling. */
  public static final class Easy extends Stack {
    public Easy() {
      super(
          "easy",
          "EASY",
          "Backfills any job that does not delay the first in the queue.",
          PolicyConfig.REQUEST,
          ORDER,
          DISPATCH,
          BACKFILL);
    }
  }

  /** Shortest job backfilled first. */
  public static final class Sjbf extends Stack {
    public Sjbf() {
      super(
          "sjbf",
          "SJBF",
          "EASY, backfilling the shortest job first.",
          PolicyConfig.REQUEST,
          ORDER,
          DISPATCH,
          SHORTEST_FIRST);
    }
  }

  /** SJBF on predicted run times. */
  public static final class EasyPlusPlus extends Stack {
    public EasyPlusPlus() {
      super(
          "easy++",
          "EASY++",
          "SJBF that plans with the mean of each user's last two run times.",
          PluginConfig.of("last-two").with("minHistory", "2"),
          ORDER,
          DISPATCH,
          SHORTEST_FIRST);
    }
  }

  /** A reservation for every job. */
  public static final class ConservativeBackfilling extends Stack {
    public ConservativeBackfilling() {
      super(
          "conservative",
          "Conservative",
          "Backfills only jobs that delay nobody who came before them.",
          PolicyConfig.REQUEST,
          ORDER,
          PluginConfig.of("conservative"));
    }
  }

  /** Slurm as it comes. */
  public static final class Slurm extends Stack {
    public Slurm() {
      super(
          "slurm",
          "Slurm",
          "Slurm with its default settings: no priority weights, and backfill every 30 s.",
          PolicyConfig.REQUEST,
          PluginConfig.of("multifactor"),
          PluginConfig.of("site-limits"),
          PluginConfig.of("throttle"),
          PluginConfig.of("components"),
          PluginConfig.of("place").with(Placement.FIT.key(), "consecutive"),
          DISPATCH.with(Dispatch.PAUSE.key(), "3 s").with("depth", "100"),
          PluginConfig.of("slurm-backfill"));
    }
  }
}
