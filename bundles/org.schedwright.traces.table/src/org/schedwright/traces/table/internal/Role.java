package org.schedwright.traces.table.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;

/**
 * What a column of a table can stand for, with its usual names from the most to the least telling.
 */
enum Role {
  JOB(
      "Job id",
      Measure.NONE,
      "job jobid jobnumber id number jobno jobnr idjob jid cobaltjobid taskid"),
  SUBMIT(
      "Submit time",
      Measure.DURATION,
      "submit submittime submitted submission submissiontime subtime submitdate submittedat"
          + " timesubmit qdate ctime arrival arrivaltime queued queuedat queuedtime created"
          + " createdat submittedtime submittimestamp queuedtimestamp creationtime createtime adt"),
  ELIGIBLE("Eligible time", Measure.DURATION, "eligible eligibletime timeeligible etime"),
  START(
      "Start time",
      Measure.DURATION,
      "start starttime started startedat startdate startingtime timestart recordedstart begin"
          + " begintime starttimestamp scheduledtime scheduledat sdt"),
  END(
      "End time",
      Measure.DURATION,
      "end endtime ended endedat enddate finish finished finishtime finishedat timeend"
          + " completiontime completed completedat recordedend stop stoptime endtimestamp"
          + " deletiontime edt"),
  WAIT("Wait", Measure.DURATION, "wait waittime waitingtime waited queuewait queuetime queuedwait"),
  RUN(
      "Run time",
      Measure.DURATION,
      "runtime run elapsed elapsedtime duration executiontime exectime wallclock walltimeused"
          + " usedwalltime wallclockused wallduration recordedrun walltime"),
  LIMIT(
      "Time limit",
      Measure.DURATION,
      "timelimit limit requestedtime reqtime requestedwalltime walltimerequested reqwalltime"
          + " wallclockreq walltimereq wallclocklimit walltimelimit timereq estimate maxruntime elpl"
          + " walltime"),
  CORES(
      "Cores",
      Measure.PARTS,
      "cores "
          + Names.held(Names.CORES)
          + Names.counted(Names.CORES)
          + "slots cnumat "
          + Names.asked(Names.CORES)
          + "requestednumberofresources res tasksrequested cnumr"),
  ALLOCATED("Allocated cores", Measure.PARTS, "allocatedcores " + Names.held(Names.CORES)),
  NODES(
      "Nodes",
      Measure.NONE,
      "nodes "
          + Names.held(Names.NODES)
          + Names.counted(Names.NODES)
          + "nnuma "
          + Names.asked(Names.NODES)
          + "nnumr"),
  LEAST_NODES("Least nodes", Measure.NONE, "leastnodes minnodes"),
  GPUS(
      "GPUs",
      Measure.PARTS,
      "gpus " + Names.held(Names.GPUS) + Names.counted(Names.GPUS) + Names.asked(Names.GPUS)),
  MEMORY(
      "Memory of the job",
      Measure.SIZE,
      "memory mem memalloc allocmem " + Names.asked(List.of("mem", "memory"))),
  MEMORY_PER_CORE("Memory per core", Measure.SIZE, "memorypercore mempercpu mempercore"),
  USED_MEMORY("Used memory per core", Measure.SIZE, "usedmemorypercore"),
  CPU_TIME("CPU time per core", Measure.DURATION, "cputimepercore"),
  STATE(
      "State",
      Measure.NONE,
      "state status jobstate jobstatus finalstate recordedstate exitstate newstatus outcome podphase phase"),
  EXIT_CODE("Exit code", Measure.NONE, "exitcode exitstatus"),
  THROTTLE("Array throttle", Measure.NONE, "throttle"),
  DEADLINE("Deadline", Measure.DURATION, "deadline"),
  MACHINE("Cores of the machine", Measure.NONE, "machinecores"),
  NAME(JobFields.NAME, "name jobname jnam"),
  USER(JobFields.USER, "user username userid owner login uid iduser usr"),
  GROUP(JobFields.GROUP, "group groupname groupid gid"),
  ACCOUNT(JobFields.ACCOUNT, "account project projectname vo vc"),
  QUEUE(JobFields.QUEUE, "queue queuename qname partition"),
  PARTITION(JobFields.PARTITION, "partition"),
  QOS(JobFields.QOS, "qos"),
  EXECUTABLE(JobFields.EXECUTABLE, "executable application app program command"),
  GPU_TYPE(JobFields.GPU_TYPE, "gputype gpuspec"),
  FEATURES(JobFields.FEATURES, "features constraints"),
  ARRAY(JobFields.ARRAY, "array arrayjobid"),
  CLUSTER(JobFields.CLUSTER, "cluster"),
  SITE(JobFields.SITE, "site");

  /** The ways in which data sets name an amount of something. Each list ends in a blank. */
  private static final class Names {
    static final List<String> CORES =
        List.of("cores", "cpus", "processors", "procs", "core", "cpu");
    static final List<String> NODES = List.of("nodes", "node");
    static final List<String> GPUS = List.of("gpus", "gpu");

    static String held(List<String> things) {
      return spell("alloc# allocated# #alloc #allocated num#alloc", things);
    }

    static String counted(List<String> things) {
      return spell("n# num# numberof# #num #count # #used", things);
    }

    static String asked(List<String> things) {
      return spell("requested# req# #req #requested num#req requestednumberof# #request", things);
    }

    private static String spell(String patterns, List<String> things) {
      return things.stream()
          .map(thing -> patterns.replace("#", thing) + " ")
          .collect(Collectors.joining());
    }
  }

  static final String AUTO = "auto";
  static final String NONE = "none";

  final Setting<String> setting;
  final Measure measure;
  final List<String> names;

  /** The column that takes the cell as it is, for the roles that are plain text. */
  final Optional<Field> text;

  Role(String label, Measure measure, String names) {
    this(label, measure, names, Optional.empty());
  }

  Role(Field text, String names) {
    this(text.label(), Measure.NONE, names, Optional.of(text));
  }

  Role(String label, Measure measure, String names, Optional<Field> text) {
    this.names = Stream.of(names.split(" ")).distinct().toList();
    this.measure = measure;
    this.text = text;
    setting =
        Setting.text(this.names.get(0), label, AUTO)
            .help(
                "The name of its column, \""
                    + NONE
                    + "\", or \""
                    + AUTO
                    + "\" for a usual name such as "
                    + String.join(", ", this.names.subList(0, Math.min(3, this.names.size())))
                    + ".");
  }
}
