package org.schedwright.simulator;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongUnaryOperator;
import org.schedwright.model.platform.Machine;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.model.result.Fate;

/**
 * Several sites on one clock, each with its own queue and policy, for a plug-in that decides where
 * each job goes. Jobs have the workload's numbers. Plug-ins do not implement it.
 */
public interface Federation extends RunContext {
  /** One site, and the steps of its policy. */
  record Member(String name, Machine machine, List<PluginConfig> steps) {}

  /** Decides where jobs go. Sites have their places in the list that was opened. */
  interface Coordinator {
    /** Before anything happens at this time. */
    void advance(long now);

    void submitted(int job);

    void queued(int job, int site);

    void started(int job, int site);

    /** The job has given up its cores. It may be queued there again. */
    void stopped(int job, int site, long ran);

    /** The site is done with the job. */
    void left(int job, int site, Fate fate, boolean started);

    /** After the site's scheduling pass. */
    void passed(int site);

    /** When a job last moved. A run in which none does for long is given up. */
    long lastChange();

    /** The last chance to end jobs and to attach results. */
    void finish();
  }

  @Override
  Jobs jobs();

  /** When the first job is submitted. */
  long opening();

  /** Takes in the columns and metrics that a plug-in will fill. */
  void declare(Plugin plugin);

  /** Once, while the coordinator is being made. */
  void open(List<Member> sites);

  int freeCores(int site);

  void at(long time, Runnable action);

  /** Puts a job in a site's queue, at a whole second. */
  void send(int job, int site);

  /** The same, but the attempt lasts only for what the function makes of its full run. */
  void sendCutShort(int job, int site, LongUnaryOperator lasts);

  /** Gives a job that has just started the time that the function makes of its work. */
  void pace(int job, DoubleUnaryOperator duration);

  /** Takes a job back from its site, at a whole second, whether it waits or runs. */
  void recall(int job, String reason);

  /** Readies a job for another attempt. */
  void retry(int job);

  /** Settles how a job has ended, unless it is tried again. */
  void end(int job, Fate fate);

  /** Tells the source of jobs that one has left for good. */
  void release(int job);

  /** Lets the predictor learn from a job that ran to its end. */
  void learn(int job);

  /** True also for a job that is not replayed. */
  boolean hasEnded(int job);

  /** True if it was rejected under the terms of its class. */
  boolean isRefused(int job);
}
