package org.schedwright.benchmark.internal;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/** The reference EasyBaseline.java, compiled and run in this process. */
final class Baseline {
  private static final Pattern RESULT = Pattern.compile("totalWait=(\\d+) micros=(\\d+)");

  /** The best of its seven runs. */
  record Timing(long totalWait, double millis) {}

  private final Path shared;
  private final Method main;

  /** The classes go to the scratch folder. */
  Baseline(Path shared, Path scratch) throws IOException, ReflectiveOperationException {
    this.shared = shared;
    if (ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-d",
                scratch.toString(),
                shared.resolve("reference/EasyBaseline.java").toString())
        != 0) {
      throw new IOException("The baseline does not compile");
    }
    try (var loader = new URLClassLoader(new URL[] {scratch.toUri().toURL()})) {
      main = loader.loadClass("EasyBaseline").getMethod("main", String[].class);
    }
  }

  Path log(String name) {
    return shared.resolve("traces/swf/" + name + ".swf.gz");
  }

  /** The better of two runs on SDSC-BLUE, in milliseconds. */
  double unit() throws ReflectiveOperationException {
    return Math.min(run(SimulatorBenchmark.BLUE).millis(), run(SimulatorBenchmark.BLUE).millis());
  }

  Timing run(String name) throws ReflectiveOperationException {
    PrintStream console = System.out;
    var printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    try {
      main.invoke(null, (Object) new String[] {log(name).toString()});
    } finally {
      System.setOut(console);
    }
    MatchResult result =
        RESULT
            .matcher(printed.toString(StandardCharsets.UTF_8))
            .results()
            .findFirst()
            .orElseThrow();
    return new Timing(Long.parseLong(result.group(1)), Long.parseLong(result.group(2)) / 1000.0);
  }

  static void print(String what, double ours, double reference, String unit, String target) {
    System.out.printf(
        Locale.ROOT,
        "%-44s %8.1f %-3s against %8.1f %-3s  ratio %5.2f  (target %s)%n",
        what,
        ours,
        unit,
        reference,
        unit,
        ours / reference,
        target);
  }
}
