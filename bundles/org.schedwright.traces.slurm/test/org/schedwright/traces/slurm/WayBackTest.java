package org.schedwright.traces.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Faults;
import org.schedwright.tests.Fixtures;

/** What is written for Slurm changes only what the scenario does, and says how to undo it. */
class WayBackTest {
  @TempDir Path folder;

  private List<String> write(String name, String options) throws IOException {
    Cli run =
        Faults.run(
            "slurm-site",
            "simulate one.sacct --policy slurm " + options + " --slurm-out",
            folder.resolve(name));
    assertThat(run.status()).as(run.err()).isZero();
    return Files.readAllLines(folder.resolve(name));
  }

  private static List<String> live(List<String> lines) {
    return lines.stream().filter(line -> !line.matches("|#.*|set -e")).toList();
  }

  @Test
  void anAccountIsChangedInItsOwnClusterOnly() throws IOException {
    List<String> lines =
        write(
            "out.sh",
            "--slurm way-back.conf --slurm way-back-assoc.txt --set platform.account.optics.shares=5");
    assertThat(live(lines))
        .containsExactly(
            "sacctmgr -i modify account where name=optics cluster=heron set Fairshare=5");
    assertThat(lines)
        .contains("#   sacctmgr -i modify account where name=optics cluster=heron set Fairshare=3");
  }

  @Test
  void anUnknownClusterIsAskedOfSlurm() throws IOException {
    Path assoc =
        Fixtures.write(
            folder.resolve("assoc.txt"), "Account|ParentName|User|Share\noptics|root||3\n");
    assertThat(
            live(
                write(
                    "out.sh",
                    "--slurm nodes-only.conf --slurm "
                        + assoc
                        + " --set platform.account.optics.shares=5")))
        .hasSize(2)
        .last()
        .asString()
        .contains(" cluster=\"${cluster:?}\" ");
  }

  @Test
  void aPartitionKeepsWhatIsNotModelled() throws IOException {
    assertThat(
            live(
                write(
                    "out.conf", "--slurm way-back.conf --set platform.partition.main.maxTime=12h")))
        .containsExactly(
            "PartitionName=main Nodes=c[1-2] Default=YES MaxTime=720 DefaultTime=00:30:00 AllowAccounts=optics,tides DenyQos=scavenge DefMemPerCPU=2000");
  }

  @Test
  void aReservationThatExistsIsUpdated() throws IOException {
    String site =
        "--slurm way-back.conf --slurm way-back-res.txt --set platform.reservation.course.";
    assertThat(live(write("out.sh", site + "length=6h --zone UTC")))
        .containsExactly(
            "TZ=UTC scontrol update ReservationName=course Duration=360 Accounts=tides");
    assertThat(live(write("out.sh", site + "from=2025-02-12 --zone +02:00")))
        .containsExactly(
            "TZ=UTC scontrol update ReservationName=course StartTime=2025-02-11T22:00:00 Duration=240 Accounts=tides");
  }

  @Test
  void aCapIsOneLiveCommandAlsoBesideAConfiguration() throws IOException {
    assertThat(
            live(
                write(
                    "out.conf",
                    "--slurm limits.conf --slurm one-node-qos.txt --step limit --set policy.limit.cores=8")))
        .isEmpty();
    assertThat(live(Files.readAllLines(folder.resolve("out.conf.sh"))))
        .containsExactly("sacctmgr -i modify qos where name=normal set MaxTRESPerUser=cpu=8");
  }

  @Test
  void aListKeepsItsOtherItems() throws IOException {
    Path conf =
        Faults.changed(
            "slurm-site/two-nodes.conf",
            "ClusterName=heron",
            "SchedulerParameters=bf_continue,bf_window=60,defer",
            folder);
    List<String> lines =
        write("out.conf", "--slurm " + conf + " --set policy.slurm-backfill.window=2h");
    assertThat(live(lines)).containsExactly("SchedulerParameters=bf_continue,bf_window=120,defer");
    assertThat(lines).contains("#   SchedulerParameters=bf_continue,bf_window=60,defer");
  }

  @Test
  void noChangeWritesNothingLive() throws IOException {
    assertThat(live(write("out.conf", "--slurm nodes-only.conf --slurm show-config.txt")))
        .isEmpty();
  }
}
