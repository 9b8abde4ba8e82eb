package org.schedwright.traces.slurm.internal.site;

import java.io.IOException;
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
        "slurm.conf, and the outputs of sacctmgr show assoc, qos, event and reservation, of scontrol show res and of sshare.");
  }

  @Override
  public boolean recognises(List<String> lines) {
    return SlurmConf.recognises(lines)
        || Reservations.recognises(lines)
        || AccountingTable.of(lines).isPresent();
  }

  @Override
  public Description read(List<LogFile> files, List<PartConfig> known) throws IOException {
    var parts = new SiteParts(known);
    List<LogFile> confs =
        files.stream()
            .filter(
                file -> SlurmConf.recognises(file.head()) && !Reservations.recognises(file.head()))
            .toList();
    List<PluginConfig> steps = List.of();
    if (!confs.isEmpty()) {
      var conf = SlurmConf.of(confs);
      new ConfMachine(conf, parts).read();
      steps = ConfPolicy.read(conf, parts::note);
      conf.unused().forEach(parts::note);
    }
    for (AccountingTable table : AccountingTable.values()) {
      for (LogFile file : files) {
        if (!confs.contains(file) && AccountingTable.of(file.head()).equals(Optional.of(table))) {
          table.read(file, parts);
        }
      }
    }
    for (LogFile file : files) {
      if (Reservations.recognises(file.head())) {
        Reservations.read(file, parts);
      }
    }
    return new Description(parts.all(), steps, parts.notes());
  }

  @Override
  public String write(List<PluginConfig> steps) {
    return ConfPolicy.write(steps);
  }

  @Override
  public Changes changes(
      List<PartConfig> before, List<PartConfig> after, List<PluginConfig> steps) {
    return new SiteChanges(before).to(after, steps);
  }
}
