package org.schedwright.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.files.StudyFiles;
import org.schedwright.study.Example;
import org.schedwright.study.Schedwright;
import org.schedwright.study.internal.edit.Examples;
import picocli.CommandLine.Parameters;

/** Writes one of the examples as a study. */
final class ExampleCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "ID", description = "See: schedwright list")
  private String id = "";

  @Parameters(index = "1", paramLabel = "OUT.study", description = "The study to write.")
  private Path out = Path.of("");

  @Override
  public void run(Schedwright schedwright, Terminal terminal) throws IOException {
    if (Files.exists(out)) {
      throw new InputException(out + " exists already. Nothing was written.");
    }
    StudyFiles.write(Examples.read(schedwright.plugins().get(Example.class, id)), out);
    if (wantsJson()) {
      terminal.json(json -> json.writeStringField("study", out.toString()));
    } else {
      terminal.print("Wrote " + out + ".");
    }
  }
}
