package org.schedwright.cli;

import java.io.IOException;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.study.Schedwright;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** One use of a command. Picocli fills the annotated fields before it runs. */
public abstract class Subcommand {
  @Spec private @Nullable CommandSpec spec;

  @Option(names = "--json", description = "Print JSON, with times in seconds.")
  private boolean json;

  /**
   * Whatever the user got wrong fails with an {@link InputException}, or else through {@link
   * #misuse}.
   */
  public abstract void run(Schedwright schedwright, Terminal terminal) throws IOException;

  protected final boolean wantsJson() {
    return json;
  }

  protected final CommandSpec spec() {
    CommandSpec given = spec;
    if (given == null) {
      throw new IllegalStateException("The command line was not parsed");
    }
    return given;
  }

  /** For a fault in the arguments themselves, which has an exit status of its own. */
  protected final RuntimeException misuse(String message) {
    return new ParameterException(spec().commandLine(), message);
  }
}
