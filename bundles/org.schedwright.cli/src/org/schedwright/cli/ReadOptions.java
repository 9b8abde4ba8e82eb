package org.schedwright.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.schedwright.model.plugin.PluginConfig;
import org.schedwright.traces.LogSource;
import picocli.CommandLine.Option;

/** How to read a log. */
public final class ReadOptions {
  @Option(
      names = "--format",
      paramLabel = "ID",
      description = "The importer. By default the format is recognised from the content.")
  private String format = "";

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description =
          "The site's time zone, such as Europe/Berlin. By default the log's own, or else UTC.")
  private String zone = "";

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The text encoding. By default UTF-8.")
  private String encoding = "UTF-8";

  public LogSource source(List<Path> files, Map<String, String> settings) {
    return new LogSource(
        files.stream().map(file -> file.toAbsolutePath().normalize()).toList(),
        new PluginConfig(format, settings),
        zone,
        encoding);
  }
}
