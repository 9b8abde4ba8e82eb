package org.schedwright.traces.slurm.internal.site;

import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.schedwright.model.platform.PartConfig;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.SiteFormat;

/** Reads and writes Slurm's configuration. */
public final class SlurmSite extends AbstractPlugin implements SiteFormat {
  public SlurmSite() {
    super(
        "slurm",
        "slurm.conf",
        "slurm.conf, and the outputs of sacctmgr show assoc, qos, event and reservation, of scontrol show config, node, partition and res, of sinfo -N -l and of sshare.");
  }

  @Override
  public boolean recognises(List<String> lines) {
    return SlurmConf.recognises(lines)
        || NodeListing.recognises(lines)
        || Reservations.recognises(lines)
        || AccountingTable.of(lines).isPresent();
  }

  @Override
  public Description read(List<LogFile> files, List<PartConfig> known) throws IOException {
    var parts = new SiteParts(known);
    List<LogFile> listings =
        files.stream().filter(file -> NodeListing.recognises(file.head())).toList();
    List<LogFile> confs =
        files.stream()
            .filter(
                file ->
                    SlurmConf.recognises(file.head())
                        && !Reservations.recognises(file.head())
                        && !listings.contains(file))
            .toList();
    List<PluginConfig> steps =
        confs.isEmpty() && listings.isEmpty()
            ? List.of()
            : readConfiguration(confs, listings, parts);
    readAccounting(files.stream().filter(file -> !confs.contains(file)).toList(), parts);
    return new Description(parts.finish(), steps, parts.notes());
  }

  private static void readAccounting(List<LogFile> files, SiteParts parts) throws IOException {
    for (AccountingTable table : AccountingTable.values()) {
      for (LogFile file : files) {
        if (AccountingTable.of(file.head()).equals(Optional.of(table))) {
          table.read(file, parts);
        }
      }
    }
    for (LogFile file : files) {
      if (Reservations.recognises(file.head())) {
        Reservations.read(file, parts);
      }
    }
  }

  /** Returns the policy. Listings of nodes say nothing of that. */
  private static List<PluginConfig> readConfiguration(
      List<LogFile> confs, List<LogFile> listings, SiteParts parts) throws IOException {
    var conf = SlurmConf.of(confs);
    NodeListing.read(listings, conf, parts);
    var machine = new ConfMachine(conf, parts);
    machine.read();
    List<PluginConfig> steps =
        confs.isEmpty() ? List.of() : ConfPolicy.read(conf, machine.awake(), parts::note);
    parts.nameCluster(conf.global.get("ClusterName"));
    parts.forget(
        line ->
            line.matches("(?i)(NodeName|NodeSet|PartitionName)=.*")
                ? !conf.nodes.isEmpty()
                : !confs.isEmpty() && !line.startsWith("ReservationName="));
    if (!confs.isEmpty()) {
      // It marks a site whose policy is known, even if that is all defaults.
      parts.remember("SchedulerType=sched/backfill");
      conf.used().forEach(parts::remember);
    }
    conf.unused().forEach(parts::note);
    return steps;
  }

  @Override
  public int listPosition() {
    return 50;
  }

  @Override
  public Optional<List<PluginConfig>> policyAsRead(List<PartConfig> parts) {
    SlurmConf conf = SiteChanges.asRead(parts);
    var machine = new ConfMachine(conf, new SiteParts(List.of()));
    machine.read();
    return conf.global.has("SchedulerType")
        ? Optional.of(ConfPolicy.read(conf, machine.awake(), note -> {}))
        : Optional.empty();
  }

  @Override
  public String write(List<PluginConfig> steps) {
    return ConfPolicy.write(steps);
  }

  @Override
  public Changes changes(Setup before, Setup after, ZoneId zone) {
    return new SiteChanges(before, zone).to(after);
  }
}
