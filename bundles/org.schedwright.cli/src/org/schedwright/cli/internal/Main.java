package org.schedwright.cli.internal;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.schedwright.cli.Command;
import org.schedwright.cli.SimulateFlag;
import org.schedwright.cli.Subcommand;
import org.schedwright.cli.Terminal;
import org.schedwright.model.InputException;
import org.schedwright.model.internal.DropIns;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.model.study.StudyFactory;
import org.schedwright.study.Schedwright;
import org.schedwright.traces.LogSource;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The entry point. Exit status: 0 done, 1 bad input, 2 bad usage. */
@CommandLine.Command(
    name = "schedwright",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    description = "What-if studies of cluster and grid scheduling.")
public final class Main {
  private static final int BAD_INPUT = 1;

  /**
   * EMF sets itself up on another core while plug-ins and commands load. Nothing may use it
   * meanwhile.
   */
  private static final CompletableFuture<Void> MODEL =
      CompletableFuture.runAsync(() -> StudyFactory.eINSTANCE.createStudy());

  @Option(
      names = "--debug",
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show a stack trace with an error.")
  private boolean debug;

  private final Terminal terminal;
  private final Schedwright schedwright;

  private Main(Plugins plugins, Terminal terminal) {
    this.terminal = terminal;
    schedwright = new Schedwright(plugins);
  }

  /** Reads the version from the bundle's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {
        "Schedwright "
            + requireNonNullElse(
                Main.class.getPackage().getImplementationVersion(), "(development)")
      };
    }
  }

  public static void main(String[] args) {
    var out =
        new PrintStream(new FileOutputStream(FileDescriptor.out), false, StandardCharsets.UTF_8);
    var err =
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    ClassLoader loader = Main.class.getClassLoader();
    Plugins plugins =
        DropIns.addTo(Plugins.load(List.of(loader)), loader, new Terminal(out, err, false)::warn);
    System.exit(run(plugins, out, err, args));
  }

  public static int run(Plugins plugins, PrintStream out, PrintStream err, String... args) {
    var main =
        new Main(plugins, new Terminal(out, err, Boolean.getBoolean("schedwright.progress")));
    main.readAhead(List.of(args));
    var line = new CommandLine(main);
    commandsFor(plugins, args)
        .forEach(command -> line.addSubcommand(command.id(), describe(command, plugins)));
    line.setExpandAtFiles(false)
        .setExecutionStrategy(main::execute)
        .setOut(new PrintWriter(out, true, StandardCharsets.UTF_8))
        .setErr(new PrintWriter(err, true, StandardCharsets.UTF_8))
        .setParameterExceptionHandler((e, given) -> main.misuse(e));
    line.getCommandSpec()
        .usageMessage()
        .customSynopsis(
            "schedwright [LOG|STUDY]     open the workbench",
            "       schedwright COMMAND ...     work with no display");
    try {
      MODEL.join();
      int status = line.execute(args);
      return out.checkError()
          ? main.fail(
              new InputException("Cannot write to standard output, so the result is incomplete."))
          : status;
    } catch (Error e) {
      return main.fail(e);
    } finally {
      out.flush();
    }
  }

  /**
   * Begins to read a lone log while the arguments are parsed. The command then finds it in the
   * cache, or else meets the fault itself.
   */
  private void readAhead(List<String> args) {
    boolean plain =
        args.size() > 2
            && args.get(0).equals("simulate")
            && args.get(2).startsWith("--")
            && args.stream()
                .noneMatch(
                    arg ->
                        arg.matches("(?s)--(format|zone|encoding|help).*|.*workload\\.source.*"));
    if (plain && new File(args.get(1)).isFile()) {
      var source = LogSource.of(List.of(Path.of(args.get(1)).toAbsolutePath().normalize()));
      CompletableFuture.runAsync(() -> schedwright.read(source, terminal.progress("Reading")));
    }
  }

  /** Reflecting on a command is slow, so only the one that was named is set up. */
  private static List<Command> commandsFor(Plugins plugins, String... args) {
    return Stream.of(args)
        .limit(1)
        .flatMap(name -> plugins.find(Command.class, name).stream())
        .findFirst()
        .map(List::of)
        .orElseGet(() -> plugins.all(Command.class));
  }

  private static CommandLine describe(Command command, Plugins plugins) {
    Subcommand subcommand = command.create();
    var line = new CommandLine(subcommand);
    line.getCommandSpec()
        .name(command.id())
        .usageMessage()
        .description(command.help().replace("%", "%%"));
    if (subcommand instanceof SimulateCommand simulate) {
      simulate.offer(plugins.all(SimulateFlag.class));
    } else if (subcommand instanceof CompareCommand compare) {
      compare.offer(plugins.all(SimulateFlag.class));
    }
    return line;
  }

  private int execute(CommandLine.ParseResult parsed) {
    if (CommandLine.printHelpIfRequested(parsed)) {
      return CommandLine.ExitCode.OK;
    }
    if (!parsed.hasSubcommand()) {
      throw new ParameterException(
          parsed.commandSpec().commandLine(), "Missing required subcommand");
    }
    try {
      ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(schedwright, terminal);
      return CommandLine.ExitCode.OK;
    } catch (ParameterException e) {
      return misuse(e);
    } catch (IOException | RuntimeException e) {
      return fail(e);
    }
  }

  private int misuse(ParameterException e) {
    terminal.error(
        e.getMessage()
            + "\nSee: "
            + e.getCommandLine().getCommandSpec().qualifiedName()
            + " --help");
    return CommandLine.ExitCode.USAGE;
  }

  private int fail(Throwable failure) {
    terminal.error(
        InputException.explain(failure)
            + (debug || failure instanceof InputException ? "" : " Add --debug for the details."));
    if (debug) {
      failure.printStackTrace(terminal.err());
    }
    return BAD_INPUT;
  }
}
