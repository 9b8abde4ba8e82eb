package org.schedwright.cli.internal;

import java.util.List;
import java.util.function.Supplier;
import org.schedwright.cli.Command;
import org.schedwright.cli.Subcommand;
import org.schedwright.model.plugin.PluginGroup;

/** The commands that need no feature. */
public final class Subcommands {
  private Subcommands() {}

  private record Declared(String id, String help, Supplier<Subcommand> maker) implements Command {
    @Override
    public String label() {
      return id;
    }

    @Override
    public Subcommand create() {
      return maker.get();
    }
  }

  /** Those that read a log. */
  public static final class OfLogs extends PluginGroup {
    public OfLogs() {
      super(Command.class, 0);
    }

    @Override
    protected List<Command> create() {
      return List.of(
          new Declared(
              "inspect",
              "Show what is in a log, and what was wrong with it.",
              () -> new InspectCommand()),
          new Declared("convert", "Write a log as SWF or CSV.", () -> new ConvertCommand()),
          new Declared(
              "simulate", "Replay a log under one or more policies.", () -> new SimulateCommand()));
    }
  }

  /** Those that read a study, and the reference. */
  public static final class OfStudies extends PluginGroup {
    public OfStudies() {
      super(Command.class, 80);
    }

    @Override
    protected List<Command> create() {
      return List.of(
          new Declared(
              "ask",
              "Answer a question about a log or a study. Give its inputs with --set.",
              () -> new AskCommand()),
          new Declared(
              "run",
              "Simulate a study's ticked scenarios, answer its questions, and write its tables, charts and report.",
              () -> new RunCommand()),
          new Declared(
              "sweep",
              "Run a study's sweeps, on all cores or on Slurm, and write their tables and charts. With the same folder, it goes on where it was interrupted.",
              () -> new SweepCommand()),
          new Declared(
              "compare",
              "Rank policies across a folder of logs, with intervals and a figure. With a flag such as --feedback, both without and with it.",
              () -> new CompareCommand()),
          new Declared(
              "pack",
              "Write a study with its inputs, their checksums and our version as one archive.",
              () -> new PackCommand()),
          new Declared(
              "example", "Write one of the examples as a study.", () -> new ExampleCommand()),
          new Declared(
              "list",
              "Show the importers, policies, steps, predictors, transforms and their settings.",
              () -> new ListCommand()));
    }
  }
}
