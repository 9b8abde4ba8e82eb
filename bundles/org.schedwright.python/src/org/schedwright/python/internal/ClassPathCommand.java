package org.schedwright.python.internal;

import java.io.IOException;
import org.schedwright.cli.Command;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.study.Schedwright;

/** Tells the Python package how to load the product that is on the path. */
public final class ClassPathCommand extends AbstractPlugin implements Command {
  public ClassPathCommand() {
    super(
        "classpath",
        "classpath",
        "Print the class path with which a Java or Python program uses this product.");
  }

  @Override
  public int listPosition() {
    return 99;
  }

  @Override
  public Subcommand create() {
    return new Print();
  }

  private static final class Print extends Subcommand {
    @Override
    public void run(Schedwright schedwright, Terminal terminal) throws IOException {
      if (!wantsJson()) {
        terminal.print(System.getProperty("java.class.path"));
        return;
      }
      terminal.json(
          json -> {
            json.writeStringField("javaHome", System.getProperty("java.home"));
            json.writeStringField("classPath", System.getProperty("java.class.path"));
          });
    }
  }
}
