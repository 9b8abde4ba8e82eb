package org.schedwright.cli.internal;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.eclipse.jdt.annotation.Nullable;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.study.Named;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.study.internal.Engine;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** What all commands share. Picocli fills the annotated fields. */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand private @Nullable Main main;

  @Option(names = "--json", description = "Print JSON, with times in seconds.")
  boolean json;

  abstract void run() throws IOException;

  @Override
  public Integer call() throws IOException {
    run();
    return CommandLine.ExitCode.OK;
  }

  /** A field that picocli has filled, as it does for all that are required. */
  static <T> T given(@Nullable T value) {
    if (value == null) {
      throw new IllegalStateException("The command line was not parsed");
    }
    return value;
  }

  /** An error says which part of the study it is about. */
  static <T> T naming(Named part, Supplier<T> work) {
    try {
      return work.get();
    } catch (InputException e) {
      throw new InputException("In \"" + part.getName() + "\": " + e.getMessage(), e);
    }
  }

  Terminal terminal() {
    return given(main).terminal();
  }

  Engine engine() {
    return given(main).engine();
  }

  Plugins plugins() {
    return engine().plugins();
  }
}
