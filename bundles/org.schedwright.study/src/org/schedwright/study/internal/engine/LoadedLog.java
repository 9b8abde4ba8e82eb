package org.schedwright.study.internal.engine;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.schedwright.model.InputException;
import org.schedwright.model.study.SourceFile;
import org.schedwright.model.table.Dependencies;
import org.schedwright.model.table.Gaps;
import org.schedwright.model.table.JobTable;
import org.schedwright.study.internal.workload.LeadIn;
import org.schedwright.traces.Log;
import org.schedwright.traces.internal.Folders;

/**
 * A log whose jobs have their keys, with the checksum of each file as it was read.
 *
 * @param jobs the log's, with those marked that were carried into it
 */
public record LoadedLog(Log log, JobTable jobs, Map<Path, String> checksums) {
  /** The log's jobs must have their keys. */
  public static LoadedLog of(Log log, Map<Path, String> checksums) {
    return new LoadedLog(log, Dependencies.complete(Gaps.mark(LeadIn.mark(log.jobs()))), checksums);
  }

  /** The size and CRC-32C: enough to notice a change, and quick on a large file. */
  static String checksum(Path file) {
    var crc = new CRC32C();
    try (var out = new CheckedOutputStream(OutputStream.nullOutputStream(), crc)) {
      long size = 0;
      for (Path part : Folders.filesIn(file)) {
        size += Files.copy(part, out);
      }
      return size + ":" + Long.toHexString(crc.getValue());
    } catch (IOException e) {
      throw InputException.of("read", file, e);
    }
  }

  /** True if the file is not the one that the study last accepted. */
  public boolean differsFrom(SourceFile file) {
    return !file.getChecksum().isEmpty()
        && !file.getChecksum().equals(checksums.get(Path.of(file.getPath())));
  }
}
