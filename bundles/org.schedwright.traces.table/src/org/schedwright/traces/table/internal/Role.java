package org.schedwright.traces.table.internal;

import java.util.List;
import java.util.Optional;
import org.schedwright.model.plugin.Setting;
import org.schedwright.model.table.Field;
import org.schedwright.model.table.JobFields;

/**
 * What a column of a table can stand for, with its usual names from the most to the least telling.
 */
enum Role {
  JOB("Job id", "job jobid jobnumber id number jobno jobnr taskid"),
  SUBMIT(
      "Submit time",
      "submit submittime submitted submission submissiontime subtime submitdate submittedat"
          + " timesubmit qdate ctime arrival arrivaltime queued queuedat queuedtime created"
          + " createdat"),
  ELIGIBLE("Eligible time", "eligible eligibletime timeeligible etime"),
  START(
      "Start time",
      "start starttime started startedat startdate startingtime timestart recordedstart begin"
          + " begintime"),
  END(
      "End time",
      "end endtime ended endedat enddate finish finished finishtime finishedat timeend"
          + " completiontime completed completedat recordedend stop stoptime"),
  WAIT("Wait", "wait waittime waitingtime waited queuewait queuetime"),
  RUN(
      "Run time",
      "runtime run elapsed elapsedtime duration executiontime exectime wallclock walltimeused"
          + " usedwalltime wallduration recordedrun walltime"),
  LIMIT(
      "Time limit",
      "timelimit limit requestedtime reqtime requestedwalltime walltimerequested reqwalltime"
          + " wallclockreq walltimelimit estimate maxruntime walltime"),
  CORES(
      "Cores",
      "cores alloccpus allocatedcores allocatedcpus allocatedprocessors ncpus cpus numcpus ncores"
          + " numcores corecount processors procs nprocs numprocs slots cpu requestedcores"
          + " requestedcpus requestedprocessors reqcpus cpusreq reqprocs requestednumberofresources"
          + " res"),
  ALLOCATED("Allocated cores", "allocatedcores alloccpus allocatedcpus allocatedprocessors"),
  NODES("Nodes", "nodes nnodes numnodes nodecount allocnodes nodesalloc"),
  LEAST_NODES("Least nodes", "leastnodes minnodes"),
  GPUS("GPUs", "gpus ngpus numgpus gpucount gpu gpunum"),
  MEMORY("Memory of the job", "memory mem reqmem memreq requestedmemory"),
  MEMORY_PER_CORE("Memory per core", "memorypercore mempercpu mempercore"),
  USED_MEMORY("Used memory per core", "usedmemorypercore"),
  CPU_TIME("CPU time per core", "cputimepercore"),
  STATE("State", "state status jobstate finalstate recordedstate"),
  EXIT_CODE("Exit code", "exitcode exitstatus"),
  THROTTLE("Array throttle", "throttle"),
  DEADLINE("Deadline", "deadline"),
  MACHINE("Cores of the machine", "machinecores"),
  NAME(JobFields.NAME, "name jobname"),
  USER(JobFields.USER, "user username userid owner login uid iduser"),
  GROUP(JobFields.GROUP, "group groupname groupid gid"),
  ACCOUNT(JobFields.ACCOUNT, "account project vo"),
  QUEUE(JobFields.QUEUE, "queue queuename qname partition"),
  PARTITION(JobFields.PARTITION, "partition"),
  QOS(JobFields.QOS, "qos"),
  EXECUTABLE(JobFields.EXECUTABLE, "executable application app program command"),
  GPU_TYPE(JobFields.GPU_TYPE, "gputype"),
  FEATURES(JobFields.FEATURES, "features constraints"),
  ARRAY(JobFields.ARRAY, "array arrayjobid"),
  CLUSTER(JobFields.CLUSTER, "cluster"),
  SITE(JobFields.SITE, "site");

  static final String AUTO = "auto";
  static final String NONE = "none";

  final Setting<String> setting;
  final List<String> names;

  /** The column that takes the cell as it is, for the roles that are plain text. */
  final Optional<Field> text;

  Role(String label, String names) {
    this(label, names, Optional.empty());
  }

  Role(Field text, String names) {
    this(text.label(), names, Optional.of(text));
  }

  Role(String label, String names, Optional<Field> text) {
    this.names = List.of(names.split(" "));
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
