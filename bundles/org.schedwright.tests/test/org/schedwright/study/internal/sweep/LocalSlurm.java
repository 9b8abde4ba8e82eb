package org.schedwright.study.internal.sweep;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A Slurm of one node with two cores, on loopback, with all of its files in one folder. */
public final class LocalSlurm implements AutoCloseable {
  static final int MAX_ARRAY_SIZE = 3;

  private static final List<String> PROGRAMS =
      List.of("/usr/sbin/munged", "/usr/sbin/slurmctld", "/usr/sbin/slurmd", "/usr/bin/sbatch");

  private final Path folder;
  private final Deque<Process> daemons = new ArrayDeque<>();

  public LocalSlurm(Path folder) {
    this.folder = folder;
  }

  public static boolean isInstalled() {
    return PROGRAMS.stream().allMatch(program -> Files.isExecutable(Path.of(program)));
  }

  public void start() throws IOException {
    start("");
  }

  /** With further lines for its slurm.conf. */
  public void start(String more) throws IOException {
    call("/usr/sbin/mungekey", "--create", "--keyfile", folder + "/key");
    daemon(
        "/usr/sbin/munged",
        "--foreground",
        "--force",
        "--key-file",
        folder + "/key",
        "--socket",
        folder + "/munge",
        "--pid-file",
        folder + "/munge.pid",
        "--seed-file",
        folder + "/seed");
    await("munge", () -> Files.exists(folder.resolve("munge")));
    Files.writeString(
        folder.resolve("slurm.conf"),
        """
  ClusterName=test
  SlurmctldHost=localhost(127.0.0.1)
  CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
  SlurmctldPort=%3$d
  SlurmUser=%2$s
  SlurmdUser=%2$s
  AuthInfo=socket=%1$s/munge
  StateSaveLocation=%1$s/state
  SlurmdSpoolDir=%1$s/spool
  SlurmctldPidFile=%1$s/ctld.pid
  SlurmdPidFile=%1$s/d.pid
  ProctrackType=proctrack/linuxproc
  TaskPlugin=task/none
  MpiDefault=none
  KillWait=1
  MaxArraySize=100
  SelectType=select/cons_tres
  SelectTypeParameters=CR_CPU
  SchedulerParameters=batch_sched_delay=0,sched_interval=1,max_array_tasks=%5$d
  SlurmdParameters=config_overrides
  NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=%4$d CPUs=2
  PartitionName=main Nodes=n1 Default=YES
  PartitionName=short Nodes=n1
  """
                .formatted(
                    folder, System.getProperty("user.name"), freePort(), freePort(), MAX_ARRAY_SIZE)
            + more);
    daemon("/usr/sbin/slurmctld", "-D");
    daemon("/usr/sbin/slurmd", "-D", "-N", "n1");
    await("an idle node", () -> call("sinfo", "--noheader", "--format=%t").startsWith("idle"));
  }

  private static int freePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** With its output and errors together. */
  ProcessBuilder command(List<String> words) {
    var builder = new ProcessBuilder(words).redirectErrorStream(true);
    builder.environment().put("SLURM_CONF", folder + "/slurm.conf");
    return builder;
  }

  private void daemon(String... words) throws IOException {
    daemons.push(
        command(List.of(words))
            .redirectOutput(
                ProcessBuilder.Redirect.appendTo(folder.resolve("daemons.log").toFile()))
            .start());
  }

  public String call(String... words) {
    try {
      return output(command(List.of(words)).start());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String output(Process process) throws IOException {
    return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
  }

  void await(String what, BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(90);
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError(
            "Waited in vain for " + what + ":\n" + call("tail", folder + "/daemons.log"));
      }
      LockSupport.parkNanos(50_000_000);
    }
  }

  @Override
  public void close() {
    daemons.forEach(
        daemon -> {
          daemon.descendants().forEach(ProcessHandle::destroyForcibly);
          daemon.destroyForcibly().onExit().join();
        });
  }
}
