package org.schedwright.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.export.internal.StudyArchive;
import org.schedwright.study.Schedwright;
import org.schedwright.study.internal.api.OpenStudy;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Writes a study with its inputs as one archive. */
final class PackCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "STUDY", description = "A .study file.")
  private Path study = Path.of("");

  @Parameters(index = "1", paramLabel = "OUT.zip", description = "The archive to write.")
  private Path out = Path.of("");

  @Option(
      names = "--anonymise",
      description = "Disguise every name: of people, jobs, files and the parts of the machine.")
  private boolean anonymise;

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    StudyArchive.write(
        OpenStudy.of(schedwright.open(study)), anonymise, out, terminal.progress("Packing"));
    if (wantsJson()) {
      terminal.json(json -> json.writeStringField("archive", out.toString()));
    } else {
      terminal.print(
          "Wrote "
              + out
              + ". Unpack it, then: schedwright run "
              + StudyArchive.STUDY
              + " --out DIR");
    }
  }
}
