package org.schedwright.traces.archive.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.schedwright.model.InputException;
import org.schedwright.model.plugin.AbstractPlugin;
import org.schedwright.model.plugin.Settings;
import org.schedwright.traces.Importer;
import org.schedwright.traces.Lines;
import org.schedwright.traces.LogFile;
import org.schedwright.traces.LogImport;

/** Reads the Standard Workload Format, version 2.2. */
public final class SwfImporter extends AbstractPlugin implements Importer {
  public SwfImporter() {
    super(
        "swf",
        "Standard Workload Format",
        "Logs in the format of the Parallel Workloads Archive: a job per line, as 18 numbers.");
  }

  @Override
  public double confidence(List<String> lines) {
    var fields = new SwfLine();
    int records = 0;
    double matches = 0;
    boolean header = false;
    for (String line : lines.subList(0, Math.min(lines.size(), 1000))) {
      if (SwfHeader.isComment(line)) {
        header |= SwfHeader.isKnown(line);
      } else if (!line.isBlank()) {
        records++;
        if (fields.parse(line) == SwfLine.Shape.JOB) {
          matches += fields.count() == SwfLine.FIELDS ? 1 : 0.5;
        }
      }
    }
    return (header ? 0.2 : 0) + 0.8 * matches / Math.max(1, records);
  }

  @Override
  public void read(LogImport log, Settings settings) throws IOException {
    var jobs = new SwfJobs(log);
    List<SwfHeader> headers = new ArrayList<>();
    for (LogFile file : log.files()) {
      var header = new SwfHeader(log, file);
      headers.add(header);
      jobs.beginFile();
      try (Lines lines = file.lines()) {
        for (String line = lines.next(); line != null; line = lines.next()) {
          if (SwfHeader.isComment(line)) {
            header.read(line, lines.number());
          } else {
            jobs.read(line, header, file, lines.number());
          }
        }
      }
    }
    if (headers.stream().noneMatch(SwfHeader::dated)) {
      log.setUndated();
    } else if (headers.stream().allMatch(SwfHeader::dated)) {
      log.setOrigin(headers.stream().mapToLong(SwfHeader::origin).min().orElseThrow());
    } else {
      throw new InputException(
          "Only some of the files have a UnixStartTime header, so they cannot share a clock.");
    }
    log.setCores(headers.stream().mapToInt(SwfHeader::cores).max().orElseThrow());
  }
}
