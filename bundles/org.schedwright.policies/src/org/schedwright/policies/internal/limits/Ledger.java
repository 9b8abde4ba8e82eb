package org.schedwright.policies.internal.limits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.Durations;
import org.schedwright.model.platform.AccountTree;
import org.schedwright.model.platform.Cap;
import org.schedwright.model.platform.Qos;
import org.schedwright.model.result.BindingLimit;
import org.schedwright.model.table.ColumnBuilder;
import org.schedwright.model.table.JobFields;
import org.schedwright.policies.internal.priority.Accounts;
import org.schedwright.simulator.Jobs;
import org.schedwright.simulator.Nodes;
import org.schedwright.simulator.Site;

/** What each holder of a limit has at present, and which limits govern each job. */
final class Ledger {
  static final String OF_ACCOUNT = "limit of its user or account";
  private static final Map<Cap.Per, String> OF_QOS =
      Map.of(
          Cap.Per.ALL,
          "limit of its QOS",
          Cap.Per.USER,
          "limit of its QOS per user",
          Cap.Per.ACCOUNT,
          "limit of its QOS per account",
          Cap.Per.JOB,
          "limit of its QOS per job");

  /** What one holder has of one measure. Running minutes are kept in seconds. */
  private static final class Counter {
    final Cap.Measure measure;
    double held;

    /**
     * For running minutes: the amounts, those times their jobs' ends, and the tick as of which they
     * are counted.
     */
    double rate;

    double ends;
    long tick;

    final NodesInUse nodes = new NodesInUse();

    Counter(Cap.Measure measure) {
      this.measure = measure;
    }
  }

  private record Check(Counter counter, double most, String reason, BindingLimit limit) {}

  /** A job counts against every limit above it, also one that another has replaced for it. */
  private record Standing(Counter[] charged, Check[] checks) {}

  private final Site site;
  private final Jobs jobs;
  private final Accounts accounts;

  /** Empty on a pool, where each job's nodes count in full. */
  private final Optional<Nodes> named;

  private final long period;
  private final IntToDoubleFunction gpus;
  private final IntToDoubleFunction nodes;
  private final IntToDoubleFunction memory;
  private final IntUnaryOperator qosCodes;
  private final Map<List<Object>, Counter> counters = new HashMap<>();
  private final Map<List<Integer>, Standing> standings = new HashMap<>();
  private @Nullable Standing[] byJob = {};

  Ledger(Site site, long period) {
    this.site = site;
    this.period = period;
    jobs = site.jobs();
    accounts = new Accounts(site);
    gpus = jobs.numbers(JobFields.GPUS, 0);
    nodes = jobs.numbers(JobFields.NODES, 1);
    memory = jobs.numbers(JobFields.MEMORY, 0);
    qosCodes = jobs.codes(JobFields.QOS);
    named = site.nodes().filter(some -> !site.machine().groups().isEmpty());
  }

  static String reason(Cap cap) {
    return OF_QOS.getOrDefault(cap.per(), "");
  }

  static boolean runsDown(Cap.Measure measure) {
    return measure == Cap.Measure.CORE_MINUTES || measure == Cap.Measure.GPU_MINUTES;
  }

  private Standing standing(int job) {
    if (job >= byJob.length) {
      byJob = Arrays.copyOf(byJob, ColumnBuilder.capacity(job));
    }
    Standing known = byJob[job];
    if (known == null) {
      known =
          standings.computeIfAbsent(
              List.of(accounts.entry(job), qosCodes.applyAsInt(job), site.partition(job)),
              unseen -> find(job));
      byJob[job] = known;
    }
    return known;
  }

  /** In their order of precedence. */
  private List<Qos> qualities(int job) {
    Qos own = accounts.qos(job);
    String name =
        site.partition(job) < 0 ? "" : site.machine().partitions().get(site.partition(job)).qos();
    Qos ofPartition = name.isEmpty() ? own : site.machine().qos(name);
    return (own.overPartition() ? Stream.of(own, ofPartition) : Stream.of(ofPartition, own))
        .distinct()
        .toList();
  }

  private Standing find(int job) {
    AccountTree tree = accounts.tree;
    int user = accounts.entry(job);
    List<Counter> charged = new ArrayList<>();
    List<Check> checks = new ArrayList<>();
    Set<Cap> taken = new HashSet<>();
    for (Qos qos : qualities(job)) {
      qos.caps()
          .forEach(
              (cap, most) -> {
                Object holder =
                    Map.<Cap.Per, Object>of(
                            Cap.Per.USER, tree.get(user).name(), Cap.Per.ACCOUNT, tree.parent(user))
                        .getOrDefault(cap.per(), "");
                Check check =
                    check(
                        List.of(qos.name(), holder),
                        cap,
                        limitOf(qos, cap, most),
                        reason(cap),
                        charged);
                if (taken.add(cap)) {
                  checks.add(check);
                }
              });
    }
    for (int entry = user; entry != AccountTree.ROOT; entry = tree.parent(entry)) {
      int holder = entry;
      tree.get(entry)
          .caps()
          .forEach(
              (cap, most) -> {
                String whose = (holder == user ? "user " : "account ") + tree.get(holder).name();
                var limit =
                    new BindingLimit(
                        cap.measure(),
                        Math.max(0, most),
                        whose,
                        holder == user,
                        holder == user
                            ? "users." + cap.key().replace("jobsPerUser", "maxJobs")
                            : "account." + tree.get(holder).name() + "." + cap.key());
                Check check = check(holder, cap, limit, OF_ACCOUNT, charged);
                if (!taken.contains(cap)) {
                  checks.add(check);
                }
              });
    }
    return new Standing(charged.toArray(Counter[]::new), checks.toArray(Check[]::new));
  }

  private static BindingLimit limitOf(Qos qos, Cap cap, int most) {
    String each =
        Map.of(Cap.Per.USER, "each user of ", Cap.Per.ACCOUNT, "each account of ")
            .getOrDefault(cap.per(), "");
    return new BindingLimit(
        cap.measure(),
        Math.max(0, most),
        each + "QOS " + qos.name(),
        cap.per() == Cap.Per.USER,
        "qos." + qos.name() + "." + cap.key());
  }

  private Check check(
      Object holder, Cap cap, BindingLimit limit, String reason, List<Counter> charged) {
    Counter counter =
        counters.computeIfAbsent(List.of(holder, cap), unseen -> new Counter(cap.measure()));
    if (cap.per() != Cap.Per.JOB) {
      charged.add(counter);
    }
    return new Check(counter, limit.most() * (runsDown(cap.measure()) ? 60.0 : 1), reason, limit);
  }

  private double amount(int job, Cap.Measure measure) {
    return switch (measure) {
      case JOBS, SUBMITTED -> 1;
      case CORES, CORE_MINUTES -> jobs.cores(job);
      case GPUS, GPU_MINUTES -> gpus.applyAsDouble(job);
      case NODES -> nodes.applyAsDouble(job);
      case MEMORY -> Math.rint(memory.applyAsDouble(job) * jobs.cores(job) / (1 << 20));
      case TIME -> Math.max(0, jobs.requestedTime(job)) / (double) Durations.MINUTE;
    };
  }

  private double need(int job, Cap.Measure measure) {
    return amount(job, measure) * (runsDown(measure) ? seconds(job) : 1);
  }

  /** A job with no time limit reserves no minutes. */
  private long seconds(int job) {
    return Math.max(0, jobs.requestedTime(job)) / Durations.SECOND;
  }

  private double held(Counter counter) {
    if (runsDown(counter.measure)) {
      long tick = (site.now() - Math.floorMod(site.now(), period)) / Durations.SECOND;
      counter.held =
          tick == counter.tick ? counter.held : Math.max(0, counter.ends - counter.rate * tick);
      counter.tick = tick;
    }
    return counter.held;
  }

  Optional<String> objection(int job) {
    for (Check check : standing(job).checks) {
      boolean submission = check.counter.measure == Cap.Measure.SUBMITTED;
      if (need(job, check.counter.measure) + (submission ? check.counter.held : 0) > check.most) {
        return Optional.of(
            (submission ? "more jobs submitted than the " : "larger than the ") + check.reason);
      }
    }
    return Optional.empty();
  }

  boolean allows(int job, String reason) {
    for (Check check : standing(job).checks) {
      if (holdsBack(check, job, reason)) {
        return false;
      }
    }
    return true;
  }

  Optional<BindingLimit> binding(int job, String reason) {
    return Arrays.stream(standing(job).checks)
        .filter(check -> holdsBack(check, job, reason))
        .map(Check::limit)
        .findFirst();
  }

  private boolean holdsBack(Check check, int job, String reason) {
    return check.counter.measure != Cap.Measure.SUBMITTED
        && check.reason.equals(reason)
        && isExceeded(check, job)
        && !(sharesNodes(check.counter) && site.fits(job));
  }

  private boolean isExceeded(Check check, int job) {
    return held(check.counter) + need(job, check.counter.measure) > check.most;
  }

  private boolean sharesNodes(Counter counter) {
    return counter.measure == Cap.Measure.NODES && named.isPresent();
  }

  /** At a limit on nodes, a job can still join its holder's other jobs on theirs. */
  void confine(BitSet among, int job) {
    for (Check check : standing(job).checks) {
      if (sharesNodes(check.counter) && isExceeded(check, job)) {
        check.counter.nodes.confine(among, (int) check.most);
      }
    }
  }

  void submit(int job, int sign) {
    for (Counter counter : standing(job).charged) {
      counter.held += counter.measure == Cap.Measure.SUBMITTED ? sign : 0;
    }
  }

  void run(int job, int sign) {
    for (Counter counter : standing(job).charged) {
      double amount = sign * amount(job, counter.measure);
      if (runsDown(counter.measure)) {
        long start = jobs.start(job) / Durations.SECOND;
        counter.held =
            held(counter) + amount * (start + seconds(job) - Math.max(start, counter.tick));
        counter.rate += amount;
        counter.ends += amount * (start + seconds(job));
      } else if (sharesNodes(counter)) {
        if (sign > 0) {
          counter.nodes.add(job, named.orElseThrow().of(job));
        } else {
          counter.nodes.remove(job);
        }
        counter.held = counter.nodes.count();
      } else if (counter.measure != Cap.Measure.SUBMITTED) {
        counter.held += amount;
      }
    }
  }
}
