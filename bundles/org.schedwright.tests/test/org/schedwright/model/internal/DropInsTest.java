package org.schedwright.model.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.zip.ZipEntry;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.schedwright.model.plugin.Plugin;
import org.schedwright.model.plugin.Plugins;
import org.schedwright.simulator.Preset;
import org.schedwright.tests.Cli;
import org.schedwright.tests.Fixtures;

/** Plug-ins from the user's folder. */
class DropInsTest {
  @TempDir Path folder;
  private final List<String> problems = new ArrayList<>();

  /** Compiles the class Own, and loads it from a jar. */
  private Plugins install(String declaration) throws IOException {
    Path source =
        Fixtures.write(
            folder.resolve("Own.java"),
            "import org.schedwright.model.plugin.*; import org.schedwright.simulator.*; public class Own "
                + declaration);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    System.getProperty("java.class.path"),
                    source.toString()))
        .isZero();
    try (var jar = new JarOutputStream(Files.newOutputStream(folder.resolve("own.jar")))) {
      jar.putNextEntry(new ZipEntry("META-INF/services/" + Plugin.class.getName()));
      jar.write("Own".getBytes(StandardCharsets.UTF_8));
      for (String name : folder.toFile().list((parent, file) -> file.endsWith(".class"))) {
        jar.putNextEntry(new ZipEntry(name));
        Files.copy(folder.resolve(name), jar);
      }
    }
    System.setProperty(DropIns.PROPERTY, folder.toString());
    try {
      return DropIns.addTo(Fixtures.PLUGINS, getClass().getClassLoader(), problems::add);
    } finally {
      System.clearProperty(DropIns.PROPERTY);
    }
  }

  @Test
  void aPresetWithATakenIdIsReported() throws IOException {
    Plugins plugins =
        install("extends AbstractPreset { public Own() { super(\"EASY\", \"\", \"\", null); } }");
    assertThat(problems).singleElement().asString().contains("\"EASY\" is taken");
    assertThat(plugins.all(Preset.class)).isEqualTo(Fixtures.PLUGINS.all(Preset.class));
  }

  @Test
  void aWaitPredictorCanBeChosen() throws IOException {
    Plugins plugins =
        install(
            """
        extends AbstractPlugin implements WaitPredictor {
          public Own() { super("fixed", "", ""); }
          public double target(Settings settings) { return 0.5; }
          public Learner start(RunContext context, Settings settings) {
            return new Learner() {
              public long bound(int job) { return 7000; }
              public void learn(int job, long waited) {}
            };
          }
        }
        """);
    Path log = Fixtures.write(folder.resolve("a.swf"), Fixtures.swf(1, Fixtures.job(0, 9, 1)));
    assertThat(
            Cli.with(
                    plugins,
                    "predict",
                    log,
                    "--predictor",
                    "request",
                    "--wait-bound",
                    "--set",
                    "waitBound=fixed",
                    "--json")
                .json())
        .containsEntry("/waitBound/medianBound", "7.0");
  }
}
